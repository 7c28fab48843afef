"""The rulebook as pure functions, a file a topic. Numbers such as 8.1 are sections of docs/rules.md."""
