# yaml-language-server: $schema=../flow.schema.json
# Written by hand: each target is named by what it says.
version: 1
app: app.tapsight.fernway
tags: [smoke]
variables:
  email: ada@example.com
  # The demo takes any. A real one has no value here, and `secret: true` on its step.
  password: fern-42
steps:
  - launch
  - tap: Sign in
  - type: ${email}
    into: Email
  - type: ${password}
    into: Password
  - key: enter
  - tap: Not now
    optional: true
    timeout: 1s
  - assert_visible: Snake plant
