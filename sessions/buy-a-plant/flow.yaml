# yaml-language-server: $schema=../flow.schema.json
# Recorded in the window: each target has its look in targets/.
version: 1
tags: [smoke]
steps:
  - clear_data: app.tapsight.fernway
  - launch: app.tapsight.fernway
  - tap: { text: Browse as a guest, look: browse-as-a-guest-1 }
  - tap: { text: Add, near: Monstera, look: add-monstera-1 }
  - scroll_to: { text: Olive tree, look: olive-tree-1 }
  - tap: { text: Add, near: Olive tree, look: add-olive-tree-1 }
  - tap: { text: Cart (2), look: cart-2-1 }
  - tap: { text: Check out, look: check-out-1 }
  - tap: { text: Street, look: street-1 }
  - type: "12 Fern Lane"
  - tap: { text: Town, look: town-1 }
  - type: Leeds
  - key: back
  - tap: { text: Continue, look: continue-1 }
  - assert_text: { class: Text, near: Total, look: text-total-1 }
    equals: $86.00
  - tap: { class: Check Box, near: I accept the terms, look: check-box-i-accept-the-terms-1 }
  - tap: { text: Place order, look: place-order-1 }
  - assert_visible: { text: Thank you, look: thank-you-1 }
