// MinGW's GCC 12 widens a path's bytes one by one, though it narrows a path to UTF-8 (GCC bug
// 95048). The linker puts this in place of the conversion that it calls.
#ifdef STACKPROOF_WIDEN_PATHS

#include <windows.h>

#include <locale>

std::codecvt_base::result WidenUtf8(const void*, std::mbstate_t&, const char*, const char*,
                                    const char*&, wchar_t*, wchar_t*,
                                    wchar_t*&) asm(STACKPROOF_WIDEN_PATHS);

std::codecvt_base::result WidenUtf8(const void* /*facet*/, std::mbstate_t& /*state*/,
                                    const char* from, const char* from_end, const char*& from_next,
                                    wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
  const int written = MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(from_end - from), to,
                                          static_cast<int>(to_end - to));
  if (written == 0 && from != from_end) return std::codecvt_base::error;
  from_next = from_end;
  to_next = to + written;
  return std::codecvt_base::ok;
}

#endif
