// What goes from the pinned Pyodide. Code and data lie in the order they were linked, a library at a time,
// so each range runs from the start of something that goes up to the start of something that stays.

/** @typedef {import("./program.mjs").Range} Range */

// Each is a run of CPython's C modules: the first that goes, and the next that stays. _multibytecodec stays only
// to mark an end. unicodedata stays whole, as a bot's code may have "\N{BULLET}", or a name such as größe.
const MODULES = [
  ["_ctypes", "zlib"], // with _posixsubprocess and _bz2
  ["_hmac", "_bisect"], // with _sqlite3, _lzma, _zstd, array and _asyncio
  ["_csv", "_heapq"],
  ["_lsprof", "_pickle"],
  ["_queue", "_random"],
  ["_remote_debugging", "_struct"],
  ["_zoneinfo", "math"],
  ["cmath", "binascii"], // with _statistics and _decimal
  ["_md5", "_sha2"], // with _sha1
  ["_sha3", "_multibytecodec"], // with _blake2, the XML parsers and the East Asian codecs
  ["fcntl", "atexit"], // with mmap, select, _socket, termios and CPython's test modules
];

// Numbers in what stays that fall inside dropped data by chance: limits of Unicode, masks and the like.
const NOT_ADDRESSES = [
  786432, 786433, 917504, 925824, 983040, 983552, 999999, 1000000, 1000003, 1047552, 1048320, 1048575,
  1048576, 1048584, 1048592, 1052672, 1114111, 1114112, 1179648, 1310720, 2531011, 2626848, 2639516, 2644035,
  2752768, 3618355, 3652425, 3681606,
];
// _ctypes and _csv each have a few variables before the one that marks their start. These are their pointers.
const NEVER_FOLLOWED = [3583904, 3583936, 3604608, 3604688, 3604816, 3604912, 3604976, 3605024];
// Before the list of frozen modules lie the variables of getpath.c, which stays and exports none.
const UNNAMED_BYTES = 512;

/**
 * @param {import("./program.mjs").Program} program
 * @returns {import("./rule.mjs").Dropped}
 */
export function dropped({ placeOf, variable, text, usedBy, memory }) {
  const [tablesFrom, pointersFrom] = [variable("_Py_ascii_whitespace"), variable("pyodide_export_")];
  const moduleCode = (/** @type {string} */ name) => placeOf(`PyInit_${name}`);
  const moduleData = (/** @type {string} */ name) => usedBy(`PyInit_${name}`, pointersFrom);
  const eachRun = (/** @type {(name: string) => number} */ startOf) =>
    MODULES.map(([first, next]) => /** @type {Range} */ ([startOf(first), startOf(next)]));
  const firstFrozenCode = memory.readUInt32LE(memory.readUInt32LE(variable("_PyImport_FrozenStdlib")) + 4);

  return {
    code: [
      ...eachRun(moduleCode),
      [moduleCode("_symtable"), placeOf("_Py_Get_Getpath_CodeObject")], // with mpdecimal and Expat
      [placeOf("ffi_prep_cif"), placeOf("hiwire_intern")],
      [placeOf("lzma_version_number"), placeOf("adler32_z")], // with SQLite, Zstandard, WebGL and bzip2
      [placeOf("_ZNSt3__26__sortIRNS_6__lessIccEEPcEEvT0_S5_T_"), placeOf("accept")], // the C++ library
    ],
    data: [
      // Texts and tables, in the same order as the code.
      [text("C decimal arithmetic module"), text("Conversion between binary data")],
      [text("_blake2b provides"), text("__create_codec($module")],
      [text("This module performs file control"), text("allow programmer to define")],
      [firstFrozenCode, usedBy("get_crc_table", tablesFrom)], // frozen modules, and the libraries before zlib
      [usedBy("iconv_open", tablesFrom), usedBy("inet_ntop", tablesFrom)],
      [variable("_ZTSSt12bad_any_cast"), variable("in6addr_any")],
      // Variables, and whatever else holds a pointer.
      ...eachRun(moduleData),
      [moduleData("_symtable"), variable("_PyImport_FrozenBootstrap") - UNNAMED_BYTES],
      [usedBy("lzma_filter_encoder_is_supported", pointersFrom), usedBy("deflateReset", pointersFrom)],
      [variable("_ZTVSt12bad_any_cast"), memory.length],
    ],
    tablesFrom,
    pointersFrom,
    harmless: [...NOT_ADDRESSES, ...NEVER_FOLLOWED],
  };
}
