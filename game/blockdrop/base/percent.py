"""Percent-encoding, as in links. `urllib.parse` does the same, but would slow the page's start-up."""

MOST_ENCODINGS = 3  # a link inside a redirect's link is encoded again

_HEX_DIGITS = "0123456789ABCDEFabcdef"
_BYTE_OF = {f"{high}{low}".encode(): bytes.fromhex(high + low) for high in _HEX_DIGITS for low in _HEX_DIGITS}
_SLICE = 1 << 16  # bytes split at a time, so that a file full of escapes takes little extra memory


def encoded(text: str) -> str:
    """Only ASCII letters and digits stay as they are, because chat apps end a link at punctuation."""
    return "".join([chr(byte) if bytes([byte]).isalnum() else f"%{byte:02X}" for byte in _utf8(text)])


def decoded(text: str) -> str:
    """Decodes repeatedly, as a link may be encoded again on its way. So a literal "%41" becomes "A"."""
    for _ in range(MOST_ENCODINGS):
        text, before = decoded_once(text), text
        if text == before:
            break
    return text


def decoded_once(text: str) -> str:
    """Undoes `encoded`. A "%" without two hex digits stays, and bytes that are not UTF-8 become U+FFFD."""
    if "%" not in text:
        return text
    data, result, start = _utf8(text), bytearray(), 0
    while start < len(data):
        next_escape = data.find(b"%", start + _SLICE)
        end = len(data) if next_escape < 0 else next_escape
        plain, *escaped = data[start:end].split(b"%")
        result += plain
        for part in escaped:
            byte = _BYTE_OF.get(part[:2])
            result += byte + part[2:] if byte else b"%" + part
        start = end
    return result.decode("utf-8", "replace")


def _utf8(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")  # a browser can hand over half of an emoji
