#include "profile/class.h"

#include "base/memory.h"
#include "base/pattern.h"
#include "profile/frame.h"

#include <stdlib.h>

struct name_rule {
    enum frame_class frame_class;
    enum runtime runtime;
    const char *needle;     /* a name without it cannot match; a leading ^ means at its start */
    const char *expression; /* NULL if the needle is enough */
};

#define METHOD(runtime) CLASS_MANAGED, RUNTIME_##runtime
#define SUPPORT(runtime) CLASS_NATIVE, RUNTIME_##runtime
#define KERNEL_ENTRY CLASS_KERNEL, RUNTIME_NONE

/* The first match wins. A name that matches none is managed in generated code, else native. */
static const struct name_rule name_rules[] = {
    /* stub<2143> GenerateDispatchStub<GenerateDispatchStub> */
    {SUPPORT(CORECLR), "^stub", "^stub(<[0-9]*>)? "},
    /* Rust, which looks like the next: <&mut [u8] as std::io::Write>::write */
    {SUPPORT(NONE), "] as ", NULL},
    /* instance bool [System.Linq] System.Linq.Enumerable+RangeIterator::MoveNext()[PreJIT] */
    {METHOD(CORECLR), "] ", "(^| )\\[[A-Za-z_][^]:[]*\\] .*::"},
    /* (wrapper managed-to-native) System.Array:FastCopy (System.Array,int) */
    {METHOD(MONO), "^(wrapper ", NULL},
    /* JS:*fib /opt/app/src/shop.js:1:40 */
    {METHOD(V8), "^JS:", "^JS:([^:]|$)"},
    {METHOD(V8), "^LazyCompile:", NULL},
    {METHOD(V8), "^Function:", "^Function:[^:]"},
    {METHOD(V8), "^InterpretedFunction:", NULL},
    {METHOD(V8), "^Script:", "^Script:[^:]"},
    {METHOD(V8), "^Eval:", "^Eval:[^:]"},
    /* RegExp:^(item):(\d+ ?)+$ */
    {SUPPORT(V8), "^RegExp:", "^RegExp:[^:]"},
    /* py::Cart.__init__:/opt/app/src/shop.py, and py-spy's load (app/io.py:88) */
    {METHOD(CPYTHON), "^py::", "^py::[^:]+:[^:]"},
    {METHOD(CPYTHON), ".py:", "^[^ ]+ \\(.*\\.py:[0-9]+\\)$"},
    /* System.OutOfMemoryException:.ctor (string) */
    {METHOD(MONO), " (", "^[^ :(][^:]*:[^ :][^:]* \\([^:]*\\)$"},
    /* Mono, ahead of time: System_Number_FormatInt32_int   int_CompareTo_int. NativeAOT, which is
     * native as its library is, has two underscores before the method: System_Linq_Set_1__Add */
    {SUPPORT(NONE), "^System_", "__[A-Z]"},
    {METHOD(MONO), "^System_", "^System_[A-Z][A-Za-z0-9]*_"},
    {METHOD(MONO), "_",
     "^(bool|byte|char|u?int|u?long|double|string|object)_([A-Z][a-z]|[gs]et_[A-Z])"},
    /* int java.lang.String.length() */
    {METHOD(JVM), ".", "^[^ :(]+ [^ :(]+\\.[^ :(.]+\\([^:]*\\)$"},
    /* perf-map-agent, whose ';' is a ':' by now: Ldemo/Yarn:::twist   demo.Yarn::twist */
    {METHOD(JVM), ":::", "^[^ :]+:::[^:]"},
    {METHOD(JVM), ":.", "^[^ :]+:\\.[^.]"},
    {METHOD(JVM), ".", "^[A-Za-z0-9_$]+(\\.[A-Za-z0-9_$]+)+::"},
    /* async-profiler: java/lang/String.length */
    {METHOD(JVM), "^java/", NULL},
    /* Erlang: $global::call_light_bif_shared   $lists:sort/1 */
    {SUPPORT(NONE), "^$global::", NULL},
    {METHOD(NONE), "^$", ":.*/[0-9]+"},
    /* Ruby: [JIT] Cart#total   LuaJIT: TRACE_12::shop.lua:34 */
    {METHOD(NONE), "^[JIT] ", NULL},
    {METHOD(NONE), "^TRACE_", "^TRACE_[0-9]*::"},

    /* x86: entry_SYSCALL_64_after_hwframe   asm_exc_page_fault */
    {KERNEL_ENTRY, "^entry_", "^entry_(SYS|INT80)"},
    {KERNEL_ENTRY, "^asm_", "^asm_(exc_|sysvec_|call_|fred_|int80|load_gs|[a-z]+_interrupt)"},
    {KERNEL_ENTRY, "^do_syscall_64", NULL},
    {KERNEL_ENTRY, "^__x64_sys_", NULL},
    {KERNEL_ENTRY, "^syscall_return_via_sysret", NULL},
    {KERNEL_ENTRY, "^native_irq_return_", NULL},
    {KERNEL_ENTRY, "^swapgs_restore_regs", NULL},
    {KERNEL_ENTRY, "^irq_entries_start", NULL},
    /* Before Linux 5.8: system_call_fastpath   page_fault   apic_timer_interrupt */
    {KERNEL_ENTRY, "^system_call_", "^system_call_(fastpath|after_swapgs|common)"},
    {KERNEL_ENTRY, "page_fault", "^(async_|exc_)?page_fault$"},
    {KERNEL_ENTRY, "_interrupt",
     "^(apic_timer|common|reschedule|call_function(_single)?)_interrupt$"},
    /* Arm: el0t_64_sync   el1_irq */
    {KERNEL_ENTRY, "^el", "^el[01][th]?_(64_|32_)?(sync|irq|fiq|svc|da|ia)"},
    /* Kernel threads and idle CPUs: ret_from_fork_asm   common_startup_64   __secondary_switched */
    {KERNEL_ENTRY, "^ret_from_", "^ret_from_(fork|intr|kernel_thread|exception)"},
    {KERNEL_ENTRY, "startup_", "^((secondary|common)_startup_64|cpu_startup_entry)"},
    {KERNEL_ENTRY, "ary_switched", "^__(prim|second)ary_switched"},
    /* bcc puts this between the user's frames and the kernel's. */
    {KERNEL_ENTRY, "^-", "^-$"},

    /* HotSpot: Interpreter   StubRoutines (1)   I2C/C2I adapters   _new_instance_Java */
    {SUPPORT(JVM), "^Interpreter", "^Interpreter$"},
    {SUPPORT(JVM), "^StubRoutines", NULL},
    {SUPPORT(JVM), " adapters", NULL},
    {SUPPORT(JVM), "table chunks", NULL},
    {SUPPORT(JVM), "^InlineCacheBuffer", NULL},
    {SUPPORT(JVM), "_Java", "^_[a-z0-9_]+_Java$"},
    {SUPPORT(JVM), "^JavaCalls::", NULL},
    {SUPPORT(NONE), "Blob", "^[A-Za-z0-9]+Blob$"},
    {SUPPORT(NONE), "stub", "^[A-Za-z0-9_ ]*$"},
    {SUPPORT(NONE), "^resolve_", "^resolve_[a-z_]+_call$"},
    {SUPPORT(NONE), "_arraycopy", "^[a-z0-9_]+$"},
    /* Mono: generic_trampoline_jit   delegate_invoke_has_target   throw_exception   (null) */
    {SUPPORT(MONO), "^mono_", NULL},
    {SUPPORT(MONO), "^delegate_", "^delegate_(virtual_)?invoke"},
    {SUPPORT(NONE), "trampoline", "^[A-Za-z0-9_]*$"},
    {SUPPORT(NONE), "throw_", "^[a-z_]*throw_[a-z_]*exception[a-z_]*$"},
    {SUPPORT(NONE), "^restore_context", NULL},
    {SUPPORT(NONE), "^call_filter", NULL},
    {SUPPORT(NONE), "^(null)", NULL},
    /* V8: Builtin:ArrayPrototypePush   BytecodeHandler:Star   v8::internal::Scavenger::Process */
    {SUPPORT(V8), "^Builtin", "^Builtin(:[^:]|s_)"},
    {SUPPORT(V8), "Handler:", "^(Bytecode)?Handler:[^:]"},
    {SUPPORT(V8), "^Stub:", "^Stub:[^:]"},
    {SUPPORT(V8), "IC:", "^[A-Za-z]+IC:[^:]"},
    {SUPPORT(V8), "^v8::", NULL},
    /* These two only tell which runtime it is. */
    {SUPPORT(CORECLR), "^coreclr_", NULL},
    {SUPPORT(CPYTHON), "^_PyEval_", NULL},
};

static const struct {
    const char *prefix;
    enum runtime runtime;
} runtime_libraries[] = {
    {"libcoreclr.", RUNTIME_CORECLR},
    {"libclrjit.", RUNTIME_CORECLR},
    {"memfd:doublemapper", RUNTIME_CORECLR},
    {"System.Private.CoreLib.", RUNTIME_CORECLR},
    {"mono-sgen", RUNTIME_MONO},
    {"libmono", RUNTIME_MONO},
    {"mscorlib.dll.so", RUNTIME_MONO},
    {"libjvm.", RUNTIME_JVM},
    {"libnode.", RUNTIME_V8},
    {"python3", RUNTIME_CPYTHON},
    {"libpython3", RUNTIME_CPYTHON},
};

/* `compiled` has a list for each rule, filled when the rule is first needed. */
static const struct name_rule *find_rule(struct slice symbol, struct patterns *compiled)
{
    for (size_t i = 0; i < COUNT_OF(name_rules); i++) {
        const struct name_rule *rule = &name_rules[i];
        if (rule->needle[0] == '^'
                ? symbol.data[0] != rule->needle[1] || !slice_starts(symbol, rule->needle + 1)
                : !slice_contains(symbol, rule->needle))
            continue;
        if (rule->expression && !patterns_given(&compiled[i]))
            patterns_add_option(&compiled[i], "a built-in rule", rule->expression);
        if (!rule->expression || patterns_match(&compiled[i], symbol))
            return rule;
    }
    return NULL;
}

/* Where the frame's code lies, going by its mark if it has one. */
static enum library_kind place_of(const struct frame *frame)
{
    if (slice_is(frame->mark, "_[k]"))
        return LIBRARY_KERNEL;
    /* Compiled, inlined, interpreted or first-tier code; _[w] is a waker, and says nothing. */
    const enum library_kind kind = library_kind(frame->library);
    const bool is_marked = frame->mark.size > 0 && !slice_is(frame->mark, "_[w]");
    return is_marked && !library_is_generated(kind) ? LIBRARY_JIT : kind;
}

static struct traits classify(struct slice name, struct patterns *compiled)
{
    static const enum frame_class by_place[] = {
        [LIBRARY_NONE] = CLASS_NATIVE,        [LIBRARY_NATIVE] = CLASS_NATIVE,
        [LIBRARY_KERNEL] = CLASS_KERNEL,      [LIBRARY_JIT] = CLASS_MANAGED,
        [LIBRARY_WX_MAPPING] = CLASS_MANAGED, [LIBRARY_PRECOMPILED] = CLASS_MANAGED};
    const struct frame frame = frame_parse(name);
    struct traits traits = {.library = place_of(&frame), .is_unnamed = frame.symbol.size == 0};
    const bool is_placed = traits.library != LIBRARY_NONE;
    traits.frame_class = traits.is_unnamed && !is_placed ? CLASS_UNKNOWN : by_place[traits.library];
    const struct name_rule *rule = traits.is_unnamed ? NULL : find_rule(frame.symbol, compiled);
    if (rule &&
        (!is_placed || (library_is_generated(traits.library) && rule->frame_class != CLASS_KERNEL)))
        traits.frame_class = rule->frame_class;
    if (rule && rule->frame_class == traits.frame_class)
        traits.runtime = rule->runtime;
    for (size_t i = 0; i < COUNT_OF(runtime_libraries); i++)
        if (slice_starts(frame.library, runtime_libraries[i].prefix))
            traits.runtime = runtime_libraries[i].runtime;
    return traits;
}

struct traits *classify_names(const struct profile *profile)
{
    struct patterns compiled[COUNT_OF(name_rules)] = {0};
    struct traits *traits = allocate(profile->names.count, sizeof *traits);
    for (uint32_t id = 0; id < profile->names.count; id++)
        traits[id] = classify(profile_name(profile, id), compiled);
    for (size_t i = 0; i < COUNT_OF(name_rules); i++)
        patterns_free(&compiled[i]);
    return traits;
}
