# The old prototype is kept for reference only.
exclude:
  - prototype
corrections:
  - "add Redis for sessions"
