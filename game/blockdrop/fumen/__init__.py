"""Fumen, the text in which players share boards. Bad input raises ValueError, and nothing else."""

from blockdrop.fumen.codec import MAX_PAGES, decode, encode
from blockdrop.fumen.comments import quiz_comment, quiz_of
from blockdrop.fumen.page import HEIGHT, Page, Piece

__all__ = ["HEIGHT", "MAX_PAGES", "Page", "Piece", "decode", "encode", "quiz_comment", "quiz_of"]
