rules:
  unpinned-uses:
    config:
      policies:
        # The examples follow the major version's tag; every other action is pinned to a commit.
        OWNER/design-loop/*: ref-pin
        "*": hash-pin
