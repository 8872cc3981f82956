"""What the page runs. docs/architecture.md says what each part is for; pyproject.toml has their layers."""
