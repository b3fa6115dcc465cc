#include "profile/finding.h"

#define FRAME_POINTERS                                                                             \
    "Build native code with `-fno-omit-frame-pointer` (Rust: `-C force-frame-pointers=yes`), or "  \
    "record with `--call-graph dwarf`. Self shares are right either way."
#define KEEP_THE_MAP                                                                               \
    " `/tmp/perf-PID.map` must still be there when `perf script` runs; if you kept a copy, give "  \
    "it to `stackfold --perf-map`."
#define HIDDEN_KERNEL " A hidden kernel looks the same: set `sysctl kernel.kptr_restrict=0`."

/* The remedy for RUNTIME_NONE serves each runtime that has none of its own. */
static const struct finding_rule rules[FINDING_COUNT] = {
    [FEW_SAMPLES] =
        {"few-samples",
         0,
         "come from so short a capture that a share can be off by 7 points or more",
         {"Record for longer, or more often with `perf record -F`, until there are thousands."}},
    [MOSTLY_IDLE] =
        {"mostly-idle",
         50,
         "are idle CPUs, as in a recording of the whole machine",
         {"Record one process with `perf record -p PID`, or set the idle ones aside with "
          "`frameclass --ignore 'do_idle|cpu_startup_entry' | sharetop --relative`."}},
    [NO_CALL_GRAPH] =
        {"no-call-graph",
         95,
         "have no callers, so only self shares mean anything",
         {"Record with `perf record -g`, and do not give `perf script` its `-G` option."}},
    [NO_PERF_MAP] =
        {"no-perf-map",
         5,
         "pass through generated code that has no names",
         {[RUNTIME_NONE] =
              "Have the runtime write a perf map: `DOTNET_PerfMapEnabled=1`, `mono --jitmap`, "
              "`node --perf-basic-prof`, `python -X perf` or `jcmd PID "
              "Compiler.perfmap`." KEEP_THE_MAP,
          [RUNTIME_CORECLR] = "Start the program with `DOTNET_PerfMapEnabled=1`." KEEP_THE_MAP,
          [RUNTIME_MONO] =
              "Start it as `mono --jitmap`, or with `MONO_ENV_OPTIONS=--jitmap`." KEEP_THE_MAP,
          [RUNTIME_JVM] =
              "Start Java with `-XX:+UnlockDiagnosticVMOptions -XX:+DumpPerfMapAtExit`, or run "
              "`jcmd PID Compiler.perfmap` before it exits." KEEP_THE_MAP,
          [RUNTIME_V8] = "Start it as `node --perf-basic-prof`." KEEP_THE_MAP,
          [RUNTIME_CPYTHON] =
              "Start Python 3.12 or later with `-X perf` or `PYTHONPERFSUPPORT=1`." KEEP_THE_MAP}},
    [WX_MAPPING] =
        {"wx-mapping",
         1,
         "pass through .NET's W^X mapping, for which perf reads no map",
         {"Start the program with `DOTNET_PerfMapEnabled=1` and fold with `perf script "
          "--show-mmap-events | "
          "stackfold --perf-map /tmp/perf-PID.map`, as `perf-capture.sh` does. "
          "`DOTNET_EnableWriteXorExecute=0` works too, but changes the program being measured."}},
    [UNMAPPED_CODE] =
        {"unmapped-code",
         2,
         "end at an address that perf found in no mapping",
         {[RUNTIME_NONE] =
              "After `perf inject --jit` this means an incomplete jitdump: fold the original "
              "recording, with a perf map. Also keep `dso` among the fields of `perf "
              "script`." HIDDEN_KERNEL,
          [RUNTIME_CORECLR] = "After `perf inject --jit` this means an incomplete jitdump: set "
                              "`DOTNET_PerfMapStubGranularity=2`, or use `DOTNET_PerfMapEnabled=3` "
                              "and no jitdump." HIDDEN_KERNEL}},
    [PRECOMPILED] =
        {"precompiled",
         2,
         "pass through precompiled managed code that has no names",
         {[RUNTIME_NONE] =
              "`DOTNET_ReadyToRun=0` has it compiled, and so named, at the cost of more JIT "
              "time. Or record with `-k 1` and `DOTNET_PerfMapEnabled=1`, then run `perf inject "
              "--jit`.",
          [RUNTIME_MONO] =
              "Start it as `mono -O=-aot --jitmap`, so that all code is compiled and named."}},
    [STRIPPED_LIBRARY] =
        {"stripped-library",
         5,
         "end in native code that has no symbols",
         {[RUNTIME_NONE] = "Install the debug symbols (a `-dbgsym` or `-debuginfo` package, or "
                           "`DEBUGINFOD_URLS`), or keep an unstripped build, and run `perf script` "
                           "again. For a container's "
                           "files add `--symfs`.",
          [RUNTIME_CORECLR] =
              "Fetch the runtime's symbols with `dotnet-symbol --symbols`, install those of "
              "other libraries (a `-dbgsym` or `-debuginfo` package), and run `perf script` again. "
              "For a "
              "container's files add `--symfs`."}},
    [NO_KERNEL_SYMBOLS] = {"no-kernel-symbols",
                           1,
                           "end in kernel code that has no symbols",
                           {"Set `sysctl kernel.kptr_restrict=0`, or be root, both to record and "
                            "to run `perf script`."}},
    [BROKEN_STACKS] =
        {"broken-stacks",
         20,
         "lost their outer callers, so total shares are too low",
         {[RUNTIME_NONE] = FRAME_POINTERS,
          [RUNTIME_MONO] = "Start Mono with `MONO_DEBUG=disable_omit_fp`. " FRAME_POINTERS,
          [RUNTIME_JVM] = "Start Java with `-XX:+PreserveFramePointer`. " FRAME_POINTERS,
          [RUNTIME_CPYTHON] = "Use a Python that was built with frame pointers. " FRAME_POINTERS}},
    [DEPTH_LIMIT_REACHED] =
        {"depth-limit",
         5,
         "were cut at perf's depth limit, and lost their outer callers",
         {"Raise `sysctl kernel.perf_event_max_stack` (127 by default), record again, and give "
          "`perf script` the same `--max-stack`."}},
};

const struct finding_rule *finding_rule(enum finding_kind kind)
{
    return &rules[kind];
}

const char *finding_remedy(enum finding_kind kind, enum runtime runtime)
{
    const char *const *remedies = rules[kind].remedies;
    return remedies[runtime] ? remedies[runtime] : remedies[RUNTIME_NONE];
}
