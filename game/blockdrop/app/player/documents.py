"""For tests/support/browser_storage.py, until it asks the shell."""

from blockdrop.app.shell import every_document

DOCUMENTS = every_document()
