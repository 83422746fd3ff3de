flowkin: 1
title: Penne arrabbiata
description: Pasta in a hot sauce of tomatoes, garlic and chilli.
tags: [pasta, spicy]
nodes:
  - { id: penne, label: penne, kind: data }
  - { id: garlic, label: garlic, kind: data }
  - { id: chilli, label: chilli, kind: data }
  - { id: olive-oil, label: olive oil, kind: data }
  - { id: tomatoes, label: tomatoes, kind: data }
  - { id: pecorino, label: pecorino, kind: data }
  - { id: chop, label: chop }
  - { id: fry, label: fry, parameters: { minutes: 3 } }
  - { id: simmer, label: simmer, parameters: { minutes: 20 } }
  - { id: boil, label: boil, parameters: { minutes: 11 } }
  - { id: drain, label: drain }
  - { id: toss, label: toss }
  - { id: grate, label: grate }
  - { id: serve, label: serve }
edges:
  - { source: garlic, target: chop }
  - { source: chilli, target: chop }
  - { source: chop, target: fry }
  - { source: olive-oil, target: fry }
  - { source: fry, target: simmer }
  - { source: tomatoes, target: simmer }
  - { source: penne, target: boil }
  - { source: boil, target: drain }
  - { source: drain, target: toss }
  - { source: simmer, target: toss }
  - { source: pecorino, target: grate }
  - { source: toss, target: serve }
  - { source: grate, target: serve }
