/* The one classifier: whether a frame is managed, native, kernel or unknown. It goes by library or
 * mark where the frame has one, else by name and by place in the stack. */
#ifndef PROFILE_CLASS_H
#define PROFILE_CLASS_H

#include "profile/library.h"
#include "profile/profile.h"

/* In the order of CLASS_NAMES. */
enum frame_class { CLASS_MANAGED, CLASS_NATIVE, CLASS_KERNEL, CLASS_UNKNOWN, CLASS_COUNT };
#define CLASS_NAMES "managed", "native", "kernel", "unknown"

enum runtime {
    RUNTIME_NONE,
    RUNTIME_CORECLR,
    RUNTIME_MONO,
    RUNTIME_JVM,
    RUNTIME_V8,
    RUNTIME_CPYTHON
};
enum { RUNTIME_COUNT = RUNTIME_CPYTHON + 1 };

/* What a name tells by itself. */
struct traits {
    enum frame_class frame_class;
    enum runtime runtime;      /* that it belongs to, as a method or as the runtime's own code */
    enum library_kind library; /* or what its mark stands for */
    bool is_unnamed;
};

/* The traits of each of the profile's names. The caller frees. */
struct traits *classify_names(const struct profile *profile);

/* Call for each frame of a stack, outermost first, with `in_kernel` false at the start: what the
 * kernel calls is kernel too, unless a library or a mark says otherwise. */
static inline enum frame_class class_in_stack(struct traits traits, bool *in_kernel)
{
    *in_kernel =
        traits.frame_class == CLASS_KERNEL || (*in_kernel && traits.library == LIBRARY_NONE);
    return *in_kernel ? CLASS_KERNEL : traits.frame_class;
}

#endif
