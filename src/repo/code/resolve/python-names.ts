import { packageKey } from '../manifests/manifest';

/** The top-level modules of Python 3.8 to 3.15, apart from `LESSER_LIBRARY`. */
export const STANDARD_LIBRARY = new Set(
  `__future__ __main__ _thread _typeshed abc aifc annotationlib argparse array ast asynchat asyncio asyncore atexit
  audioop base64 bdb binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop
  collections colorsys compileall concurrent configparser contextlib contextvars copy copyreg crypt csv
  ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno
  faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob
  graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools
  json keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib
  msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev
  pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd
  py_compile pyclbr pydoc pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets
  select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile
  sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig syslog
  tabnanny tarfile telnetlib tempfile termios textwrap threading time timeit tkinter token tokenize tomllib trace
  traceback tracemalloc tty turtle types typing unicodedata unittest urllib uu uuid venv warnings wave weakref
  webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`.split(/\s+/),
);

/** Standard modules that are new or little known, so that a project may have its own of the same name. */
export const LESSER_LIBRARY = new Set(
  `_abc _aix_support _android_support _apple_support _ast _ast_unparse _asyncio _bisect _blake2 _bz2 _codecs
  _codecs_cn _codecs_hk _codecs_iso2022 _codecs_jp _codecs_kr _codecs_tw _collections _collections_abc _colorize
  _compat_pickle _contextvars _csv _ctypes _curses _curses_panel _datetime _dbm _decimal _elementtree
  _frozen_importlib _frozen_importlib_external _functools _gdbm _hashlib _heapq _hmac _imp _interpchannels
  _interpqueues _interpreters _io _ios_support _json _locale _lsprof _lzma _markupbase _math_integer _md5
  _multibytecodec _multiprocessing _opcode _opcode_metadata _operator _osx_support _overlapped _pickle _posixshmem
  _posixsubprocess _py_abc _py_warnings _pydatetime _pydecimal _pyio _pylong _pyrepl _queue _random
  _remote_debugging _scproxy _sha1 _sha2 _sha3 _signal _sitebuiltins _socket _sqlite3 _sre _ssl _stat _statistics
  _string _strptime _struct _suggestions _symtable _sysconfig _threading_local _tkinter _tokenize _tracemalloc
  _types _typing _uuid _warnings _weakref _weakrefset _winapi _wmi _zoneinfo _zstd antigravity compression profiling
  pydoc_data this turtledemo`.split(/\s+/),
);

/** Well-known distributions whose module cannot be guessed from their name. */
const MODULES: Record<string, string[]> = {
  attrs: ['attr'],
  beautifulsoup4: ['bs4'],
  biopython: ['bio'],
  djangorestframework: ['rest_framework'],
  django_cors_headers: ['corsheaders'],
  django_filter: ['django_filters'],
  dnspython: ['dns'],
  gitpython: ['git'],
  grpcio: ['grpc'],
  matplotlib: ['mpl_toolkits'],
  mysqlclient: ['mysqldb'],
  opencv_contrib_python: ['cv2'],
  opencv_python: ['cv2'],
  opencv_python_headless: ['cv2'],
  pillow: ['pil'],
  protobuf: ['google'],
  pycryptodome: ['crypto'],
  pymongo: ['bson', 'gridfs'],
  pymupdf: ['fitz'],
  pytest: ['_pytest'],
  pywin32: ['win32api', 'win32com', 'win32con', 'pywintypes'],
  scikit_image: ['skimage'],
  scikit_learn: ['sklearn'],
  setuptools: ['pkg_resources'],
  websocket_client: ['websocket'],
};

/** Whether a distribution is likely to install a top-level module: `PyYAML` gives `yaml`. */
export function installs(distribution: string, module: string): boolean {
  const [key, wanted] = [packageKey('python', distribution), module.toLowerCase()];
  const bare = key.replace(/^(python_?|py_?|django_|pytest_)|_?(python|py)$/g, '');
  const spellings = [
    key,
    key.replaceAll('_', ''),
    bare,
    ...(Object.hasOwn(MODULES, key) ? (MODULES[key] ?? []) : []),
  ];
  return spellings.includes(wanted) || key.startsWith(`${wanted}_`);
}
