"""What the readers of Kotlin, Dart and Swift share: one tree, and what it draws."""
