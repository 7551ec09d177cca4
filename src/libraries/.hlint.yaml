# On top of the top folder's file. These modules define the functions that HLint's rewrite rules recommend.
- group: {name: default, enabled: false}
- ignore: {name: Use foldl}
- ignore: {name: Use foldr}

# Where a lambda stands decides a function's arity, and so what is inlined and what is allocated.
- ignore: {name: Eta reduce}
- ignore: {name: Avoid lambda}
- ignore: {name: Avoid lambda using `infix`}
- ignore: {name: Redundant lambda}
- ignore: {name: Use const}
- ignore: {name: Use lambda-case}
- ignore: {name: Use tuple-section}

# Names and laziness are GHC's.
- ignore: {name: Use camelCase}
- ignore: {name: Use guards}
