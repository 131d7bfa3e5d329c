# yaml-language-server: $schema=../flow.schema.json
version: 1
tags: [account]
variables:
  email: grace@example.com
steps:
  - run: ../sign-in
  - tap: Account
  - assert_visible: ${email}
  - tap: Sign out
  # The dialog's own, since the row behind it is dimmed.
  - tap: { text: Sign out, near: Cancel }
  - assert_visible: Plants for every room
  - assert_absent: ${email}
