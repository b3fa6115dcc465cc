#include "profile/library.h"

#include "profile/frame.h"

static bool is_kernel(struct slice library)
{
    /* Brackets mark the kernel and its modules, and these parts of a process. */
    static const char *const user_mappings[] = {"[vdso",  "[vsyscall", "[vvar",    "[heap",
                                                "[stack", "[anon",     "[sigpage", "[vectors",
                                                "[JIT",   "[uprobes",  NULL};
    if (slice_starts(library, "["))
        return slice_ends(library, "]") && !slice_starts_any(library, user_mappings);
    /* xfs.ko.zst */
    (void)(slice_drop_suffix(&library, ".xz") || slice_drop_suffix(&library, ".gz") ||
           slice_drop_suffix(&library, ".zst"));
    return slice_ends(library, ".ko") || slice_starts(library, "vmlinux") ||
           slice_starts(library, "bpf_prog_") || slice_is(library, "kcore");
}

enum library_kind library_kind(struct slice library)
{
    /* Other tools keep the pid in perf-4100.map. */
    library = library_of_path(library);
    if (library.size == 0)
        return LIBRARY_NONE;
    if (slice_is(library, JIT_LIBRARY))
        return LIBRARY_JIT;
    if (slice_starts(library, "memfd:doublemapper"))
        return LIBRARY_WX_MAPPING;
    /* System.Linq.dll is ReadyToRun code, and mscorlib.dll.so is Mono's kind. */
    if (slice_ends(library, ".dll") || slice_ends(library, ".dll.so") ||
        slice_ends(library, ".exe.so"))
        return LIBRARY_PRECOMPILED;
    return is_kernel(library) ? LIBRARY_KERNEL : LIBRARY_NATIVE;
}
