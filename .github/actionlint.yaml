paths:
  examples/workflows/*.yml:
    ignore:
      # GitHub added `queue` in May 2026, after actionlint 1.7.12.
      - unexpected key "queue" for "concurrency" section
