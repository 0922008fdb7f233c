// What a prototype takes from headers that did not come with it: the usual typedefs and macros of C, POSIX, Apple's
// frameworks and Windows. A name from another platform keeps its own size, so that every convention can be drawn.
import type { ConventionName } from '../../abi/convention.ts';
import type { Target } from '../../abi/targets.ts';
import { getDataModel } from '../../abi/types.ts';

const WORD = '__INTPTR_TYPE__';
const UNSIGNED_WORD = '__UINTPTR_TYPE__';

/** For each type, the names that stand for it. */
const COMMON_TYPEDEFS: Record<string, string> = {
  _Bool: 'bool',
  char: 'CHAR TCHAR',
  'signed char': 'int8_t int_least8_t int_fast8_t INT8 SInt8 BOOL',
  'unsigned char': 'uint8_t uint_least8_t uint_fast8_t u_char u_int8_t BYTE UCHAR BOOLEAN UINT8 UInt8 Boolean',
  short: 'int16_t int_least16_t SHORT INT16 SInt16 OSErr',
  'unsigned short':
    'uint16_t uint_least16_t u_short u_int16_t char16_t in_port_t sa_family_t WORD USHORT WCHAR ATOM UINT16 UInt16 unichar UniChar',
  int: 'int32_t int_least32_t pid_t key_t clockid_t mqd_t nl_item sig_atomic_t errno_t INT INT32 LONG HRESULT NTSTATUS LSTATUS SInt32 OSStatus kern_return_t',
  'unsigned int':
    'uint32_t uint_least32_t u_int u_int32_t char32_t wint_t uid_t gid_t id_t idtype_t mode_t nlink_t socklen_t in_addr_t useconds_t speed_t pthread_key_t UINT UINT32 DWORD ULONG COLORREF UInt32 OSType mach_port_t CFStringEncoding',
  long: 'off_t time_t clock_t suseconds_t',
  'unsigned long': 'u_long ino_t nfds_t rlim_t pthread_t',
  'long long': 'int64_t int_least64_t int_fast64_t intmax_t off64_t loff_t LONGLONG LONG64 INT64 SInt64',
  'unsigned long long':
    'uint64_t uint_least64_t uint_fast64_t uintmax_t u_int64_t dev_t ULONGLONG ULONG64 DWORD64 UINT64 UInt64 dispatch_time_t',
  __int128: '__int128_t',
  'unsigned __int128': '__uint128_t',
  [WORD]: 'ssize_t ptrdiff_t intptr_t NSInteger CFIndex INT_PTR LONG_PTR SSIZE_T LPARAM LRESULT',
  [UNSIGNED_WORD]:
    'size_t rsize_t uintptr_t NSUInteger CFTypeID CFOptionFlags vm_address_t vm_size_t UINT_PTR ULONG_PTR DWORD_PTR SIZE_T WPARAM SOCKET',
  float: 'FLOAT Float32',
  double: 'Float64 NSTimeInterval CFTimeInterval CFAbsoluteTime',
  __WCHAR_TYPE__: 'wchar_t',
  __builtin_va_list: 'va_list __gnuc_va_list',
  'void *': `id SEL Class IMP Method Ivar instancetype locale_t timer_t iconv_t sighandler_t __compar_fn_t __compar_d_fn_t sig_t caddr_t CFTypeRef CFStringRef
    CFAllocatorRef CFArrayRef CFDictionaryRef CFDataRef CGContextRef dispatch_queue_t dispatch_block_t dispatch_function_t
    HANDLE PHANDLE HWND HINSTANCE HMODULE HDC HMENU HKEY PHKEY HICON HBRUSH FARPROC PVOID LPVOID LPCVOID PSTR LPSTR PCSTR LPCSTR
    PWSTR LPWSTR PCWSTR LPCWSTR LPTSTR LPCTSTR PBYTE LPBYTE LPBOOL PDWORD LPDWORD PLONG PULONG PSIZE_T LPRECT LPPOINT LPMSG
    LPOVERLAPPED LPSECURITY_ATTRIBUTES LPTHREAD_START_ROUTINE`,
  'struct { int quot, rem; }': 'div_t',
  'struct { long quot, rem; }': 'ldiv_t',
  'struct { long long quot, rem; }': 'lldiv_t imaxdiv_t',
  [`struct { ${UNSIGNED_WORD} location, length; }`]: 'NSRange',
  [`struct { ${WORD} location, length; }`]: 'CFRange',
  'struct { int x, y; }': 'POINT',
  'struct { int left, top, right, bottom; }': 'RECT',
};

const SYSTEM_TYPEDEFS: Partial<Record<Target['system'], Record<string, string>>> = {
  apple: {
    'unsigned char': 'sa_family_t',
    'unsigned short': 'mode_t nlink_t',
    int: 'dev_t suseconds_t wint_t',
    'unsigned int': 'nfds_t',
    'unsigned long': 'clock_t pthread_key_t speed_t',
    'long long': 'off_t',
    'void *': 'pthread_t',
  },
  windows: {
    'unsigned short': 'wint_t ino_t mode_t',
    'unsigned int': 'dev_t',
    'long long': 'time_t pid_t',
    [UNSIGNED_WORD]: 'pthread_t',
  },
};

const TARGET_TYPEDEFS: Partial<Record<Target['name'], Record<string, string>>> = {
  'arm64-apple': { _Bool: 'BOOL' },
  'x86-64-linux': { 'unsigned long': 'nlink_t' },
};

/** By name, the type that each built-in typedef stands for, as C text. */
export function getBuiltinTypedefs(target: Target, convention: ConventionName): Map<string, string> {
  const real = getDataModel(target).pointer === 8 ? 'double' : 'float';
  // `BOOL` is Win32's on Windows and under the two conventions that come from it, and Objective-C's elsewhere.
  const isWin32 = target.system === 'windows' || convention === 'stdcall' || convention === 'fastcall';
  const tables: Record<string, string>[] = [
    COMMON_TYPEDEFS,
    SYSTEM_TYPEDEFS[target.system] ?? {},
    {
      [real]: 'CGFloat',
      [`struct { ${real} x, y; }`]: 'CGPoint NSPoint',
      [`struct { ${real} width, height; }`]: 'CGSize NSSize',
      [`struct { struct { ${real} x, y; } origin; struct { ${real} width, height; } size; }`]: 'CGRect NSRect',
    },
    TARGET_TYPEDEFS[target.name] ?? {},
    isWin32 ? { int: 'BOOL' } : {},
  ];
  return new Map(
    tables.flatMap((table) =>
      Object.entries(table).flatMap(([type, names]) => names.split(/\s+/).map((name) => [name, type] as const)),
    ),
  );
}

/** Annotations that make no difference to where a value goes. */
const EMPTY_MACRO =
  /^(?:__THROW(?:NL)?|__wur|__LEAF|__BEGIN_DECLS|__END_DECLS|__attribute_(?:pure|const|malloc|deprecated|warn_unused_result)__|__attr_dealloc_f\w+|__nonnull_all|_Null(?:able|_unspecified)|_Nonnull|__nullable|__unused|__user|__dead2|__pure2?|__result_use_check|noexcept|noreturn|WINAPI|APIENTRY|CALLBACK|NTAPI|WSAAPI|WIN(?:BASE|USER)API|_A?CRTIMP|__CRTDECL|__forceinline|(?:CF|CG|OBJC|FOUNDATION)_(?:EXPORT|EXTERN)|IN|OUT|OPTIONAL|_(?:In|Out|Inout|Outptr|Ret|Reserved|Check_return|Printf_format_string)(?:_[a-z]+)*_)$/;
const EMPTY_MACRO_WITH_ARGUMENTS =
  /^(?:asm|__asm(?:__)?|throw|noexcept|__nonnull|__attr_(?:access(?:_none)?|dealloc)|__fortified_attr_access|__attribute_(?:alloc_size|alloc_align|deprecated_msg|format_arg|nonnull)__|__(?:printf|scanf)like|__DARWIN_ALIAS\w*|_*(?:API|OBJC|OSX)_(?:AVAILABLE|DEPRECATED|UNAVAILABLE)\w*|_(?:In|Out|Inout|Ret|Success|When|Post)(?:_[a-z]+)*_)$/;

/** The definition of `name` as a macro, if the headers have one. `isCalled` says whether `(` follows it. */
export function findBuiltinMacro(name: string, isCalled: boolean, { system }: Target): string | undefined {
  if (isCalled && EMPTY_MACRO_WITH_ARGUMENTS.test(name)) return `${name}(...)`;
  if (EMPTY_MACRO.test(name)) return name;
  if (/^__REDIRECT(?:_NTH(?:NL)?)?$/.test(name)) return `${name}(function, parameters, alias) function parameters`;
  const values = {
    PATH_MAX: system === 'windows' ? 260 : system === 'apple' ? 1024 : 4096,
    MAX_PATH: 260,
    NAME_MAX: 255,
    BUFSIZ: system === 'windows' ? 512 : system === 'apple' ? 1024 : 8192,
    VOID: 'void',
    CONST: 'const',
  };
  return Object.hasOwn(values, name) ? `${name} ${values[name as keyof typeof values]}` : undefined;
}
