"""The battle: components, orders, events and the systems that connect them."""
