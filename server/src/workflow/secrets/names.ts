import type { Fields, Value } from "../model";

// Names are tested as lower-case words with a space between them: `X-API-Key` and `xApiKey` are "x api key".
const KEY_OWNERS =
  "api|access|secret|private|auth|licen[cs]e|encryption|signing|ssh|client|app|subscription|account|consumer";
const SECRET = new RegExp(
  [
    "pass ?(words?|wd|phrase|code|key)|credential|authori[sz]ation",
    "passwort|kennwort|wachtwoord|contrasena|\\bsenha\\b|mot de passe",
    "secrets?\\b|\\b(pwd|psw|pswd|creds|bearer|jwt)\\b",
    `(${KEY_OWNERS}) ?keys?\\b`,
    "(api|access|auth|refresh) ?tokens?\\b|token( for .*)?$",
    "\\b(o?auth|cookies?|pw|t?otp|access code|pin code)$|^pin$",
    "(^|\\b(db|database|user|admin|root|login|auth|smtp|mail|ftp|ssh|proxy|mysql|pg) ?)pass$",
  ].join("|"),
);
/** Each name that `SECRET` matches has one of these in it, however it is written. */
export const SECRET_STEMS =
  "pass|cred|auth|kennw|wachtw|contrase|senha|secret|ps?w|bearer|jwt|key|token|cookie|otp|access|pin(?!g)";
/** What is only about a secret, and the tokens of language processing. */
const ORDINARY =
  /\b(type|length|method|mode|policy|count|limit|file|path|field|column|name)$|\b(max|min|num|per|pad|bos|eos|unk|sep|cls|stop) token$/;
/** Often something else: the key of a sort, a pattern, the salt of a buffer. */
const DOUBTFUL =
  /key$|\b(pat|sas|salt|hmac|sig|signature|code|tokens|(token|key) id|session( id)?|sid|dsn|authentication|connection( string)?|keytab)$/;
const FILLER = /( (value|string|text|input|constant|header|\d+))+$/;

/** In `{ name: "Authorization", value: "..." }`, the keys that name and those that hold the value. */
const NAMING_KEY = /(^| )(name|key|header|id|label|field|variable|param|parameter|prefix)$/;
const VALUE_KEY = /\b(values?|val|default|examples?|content|text|data|suggestions|restrictions)\b/;

/** Far more than any real name, and it keeps the patterns above quick. */
const MAX_NAME_LENGTH = 200;

export function isSecretName(name: string): boolean {
  // In a path such as `login|password|type`, any part may be the secret's name.
  return name.split("|").some((part) => {
    const words = wordsIn(part).replace(FILLER, "");
    return SECRET.test(words) && !ORDINARY.test(words);
  });
}

/** A name such as `key` or `ncbi_key` may be a column's, so its value decides. */
export function isSecret(name: string, value: Value | undefined): boolean {
  return isSecretName(name) || (typeof value === "string" && looksRandom(value) && DOUBTFUL.test(wordsIn(name)));
}

/** Whether the item's own key or its neighbours say that it is a secret. */
export function holdsSecret(container: Fields | Value[], key: string | number): boolean {
  if (Array.isArray(container)) {
    const name = container[Number(key) - 1];
    // A command's flag, or the first of a pair.
    return typeof name === "string" && (container.length === 2 || /^-[^\s=]+$/.test(name)) && isSecretName(name);
  }
  if (isSecret(String(key), container[key])) return true;
  return (
    isValueKey(String(key)) &&
    Object.entries(container).some(
      ([other, name]) => typeof name === "string" && NAMING_KEY.test(wordsIn(other)) && isSecret(name, container[key]),
    )
  );
}

export function isValueKey(key: string): boolean {
  return VALUE_KEY.test(wordsIn(key));
}

/** Generated keys are long, and change between letters and digits more often than names do. */
export function looksRandom(text: string): boolean {
  return /^[\w+/=-]{16,}$/.test(text) && (text.match(/\d[a-z]|[a-z]\d/gi) ?? []).length >= 3;
}

function wordsIn(name: string): string {
  return name
    .slice(0, MAX_NAME_LENGTH)
    .replaceAll("ñ", "n")
    .replace(/(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z]|\d)/g, " ")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, " ")
    .trim();
}
