"""The messages between the companion and its clients. The TypeScript types are generated from them."""
