# Settings for the demo's warehouse. docs/settings.md lists them all.
performance:
  exclude_models: ["raw.*"]
  budgets:
    run: 5m
  # The demo's tables are far smaller than the ones that the defaults are meant for.
  advice:
    min_duration_ms: 200
    big_table_rows: 500_000
