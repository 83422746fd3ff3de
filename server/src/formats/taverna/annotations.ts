import type { Fields, Value } from "../../workflow/model";
import { child, childText, contentOf, itemsOf, type Element } from "../syntax/xml";
import { filled, grouped, sorted, without } from "../values";

export const TITLE = "DescriptiveTitle";
export const DESCRIPTION = "FreeTextDescription";

/** `net.sf.taverna.t2.Thing` as `Thing`: the packages were renamed between releases. */
export const lastSegment = (name: string): string => name.slice(name.lastIndexOf(".") + 1).trim();

/** The bean of the newest assertion of a class. Edits leave the older ones behind, in no order. */
export function newest(owner: Element, beanClass: string): Element | undefined {
  let best: Assertion | undefined;
  for (const assertion of assertionsOf(owner)) {
    // Taverna's engine keeps the earlier one on a tie.
    if (assertion.beanClass === beanClass && (!best || assertion.date > best.date)) best = assertion;
  }
  return best?.bean;
}

export function annotation(owner: Element, beanClass: string): string | undefined {
  return childText(newest(owner, beanClass), "text");
}

/** The annotations that are not `read` elsewhere, by class. Texts replace each other, while other beans add up. */
export function otherAnnotations(owner: Element, read: string[]): Fields {
  const assertions = assertionsOf(owner).filter(({ beanClass }) => !read.includes(beanClass));
  const texts = new Set(assertions.filter(({ bean }) => child(bean, "text")).map(({ beanClass }) => beanClass));
  const others = assertions
    .filter(({ beanClass }) => !texts.has(beanClass))
    .map(({ beanClass, bean }): [string, Value] => [beanClass, without(contentOf(bean), ["@class"])]);
  const newestTexts = [...texts].map((beanClass) => [beanClass, annotation(owner, beanClass)] as const);
  return filled({ ...grouped(others, sorted), ...Object.fromEntries(newestTexts) });
}

interface Assertion {
  beanClass: string;
  bean: Element;
  /** Compares as text. */
  date: string;
}

function assertionsOf(owner: Element): Assertion[] {
  const assertions: Assertion[] = [];
  for (const chain of itemsOf(owner, "annotations")) {
    for (const assertion of itemsOf(chain.children[0], "annotationAssertions")) {
      const bean = child(assertion, "annotationBean");
      if (!bean) continue;
      // Milliseconds are not padded. The zone is left out: its abbreviations are ambiguous.
      const [, seconds = "", milliseconds = ""] =
        /^(\S+ [\d:]+)\.?(\d*)/.exec(childText(assertion, "date") ?? "") ?? [];
      const beanClass = lastSegment(bean.attributes.class ?? "");
      assertions.push({ beanClass, bean, date: seconds + milliseconds.padStart(3, "0") });
    }
  }
  return assertions;
}
