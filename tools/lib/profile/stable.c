#include "profile/stable.h"

#include "profile/frame.h"

/* A marker and the run of bytes after it. */
struct number_rule {
    const char *marker;
    bool (*test)(char);
    size_t least;            /* bytes in the run */
    const char *next;        /* what must follow it */
    const char *replacement; /* for the marker and the run */
};

static const struct number_rule inner_numbers[] = {
    /* stub<2143> GenerateDispatchStub<GenerateDispatchStub> */
    {"stub<", is_digit, 1, "> ", "stub<"},
    /* C# numbers these by the method's place in its class: <Run>d__5   <Sum>b__2_0
     * <>c__DisplayClass3_0   <Format>g__Slow|22_0 */
    {">d__", is_digit, 1, "", ">d__N"},
    {">b__", is_digit, 1, "_", ">b__N"},
    {"<>c__DisplayClass", is_digit, 1, "_", "<>c__DisplayClassN"},
    {"|", is_digit, 1, "_", "|N"},
    /* Shop$$Lambda$2/0x00007f29ac001000.apply   Shop$$Lambda$2/1831932724   LambdaForm$MH.0x7f3e7c
     */
    {"/0x", is_hex, 6, "", ""},
    {".0x", is_hex, 6, "", ""},
    {"$$Lambda$", is_digit, 1, "", "$$Lambda"},
    {"$$Lambda/", is_digit, 1, "", "$$Lambda"},
    {"$Proxy", is_digit, 1, "", "$Proxy"},
    {"GeneratedMethodAccessor", is_digit, 1, "", "GeneratedMethodAccessor"},
    /* Mono: (wrapper managed-to-native) object:wrapper_native_0x7f1c2a40 (int) */
    {"_0x", is_hex, 8, "", ""},
    /* TRACE_12::shop.lua:34 */
    {"TRACE_", is_digit, 1, "::", "TRACE_"},
};

static void replace_numbers(struct buffer *name, const struct number_rule *rule)
{
    const size_t marker_size = strlen(rule->marker);
    struct buffer result = {0};
    struct slice rest = buffer_slice(name);
    for (const char *found; (found = slice_find(rest, rule->marker));) {
        const struct slice after = slice_between(found + marker_size, slice_end(rest));
        const size_t run = slice_span(after, rule->test);
        const bool applies = run >= rule->least && slice_starts(slice_from(after, run), rule->next);
        buffer_add(&result, slice_between(rest.data, found));
        buffer_add_text(&result, applies ? rule->replacement : rule->marker);
        rest = slice_from(after, applies ? run : 0);
    }
    if (rest.size == name->size)
        return;
    buffer_add(&result, rest);
    buffer_free(name);
    *name = result;
}

static bool is_in_tier(char c)
{
    return is_letter(c) || is_digit(c) || c == '-';
}

/* Shop.Rlp::Check(uint8[])[OptimizedTier1OSR] */
static bool drop_tier(struct slice *name)
{
    struct slice rest = *name;
    if (!slice_drop_suffix(&rest, "]") || !slice_drop_tail(&rest, ")[", is_in_tier) ||
        !is_letter(rest.data[rest.size + 2]))
        return false;
    name->size = rest.size + 1;
    return true;
}

/* shop::spin::h88e2a4cc193d52c1, and the same before demangling: _ZN4shop4spin17h88e2a4cc193d52c1E
 */
static bool drop_rust_hash(struct slice *name)
{
    struct slice rest = *name;
    const bool is_mangled = slice_starts(rest, "_ZN") && slice_drop_suffix(&rest, "E");
    const size_t size = rest.size;
    if (!slice_drop_tail(&rest, is_mangled ? "17h" : "::h", is_hex) || size - rest.size != 3 + 16)
        return false;
    *name = rest;
    return true;
}

/* sort_rows.isra.0.cold   sort_rows.llvm.8812093471 */
static bool drop_clone_suffix(struct slice *name)
{
    static const char *const numbered[] = {".constprop.",  ".isra.", ".part.",        ".cold.",
                                           ".lto_priv.",   ".llvm.", ".specialized.", ".__uniq.",
                                           ".localalias.", ".clone."};
    for (size_t i = 0; i < COUNT_OF(numbered); i++)
        if (slice_drop_tail(name, numbered[i], is_digit))
            return true;
    /* Demangled: knit::apply(int) [clone .constprop.0] */
    const char *clone = slice_ends(*name, "]") ? slice_find_last(*name, " [clone .") : NULL;
    if (clone)
        name->size = (size_t)(clone - name->data);
    return clone || slice_drop_suffix(name, ".cold") || slice_drop_suffix(name, ".localalias");
}

/* Other tools keep offsets: vfs_read+142   vfs_read+0x8e */
static bool drop_offset(struct slice *name)
{
    return slice_drop_tail(name, "+0x", is_hex) || slice_drop_tail(name, "+", is_digit);
}

/* The part of a source file's path that does not depend on where the program was put. */
static struct slice stable_path(struct slice path)
{
    static const char *const package_roots[] = {"/node_modules/", "-packages/"};
    if (!slice_starts(path, "/") && !slice_starts(path, "file://"))
        return path;
    for (size_t i = 0; i < COUNT_OF(package_roots); i++) {
        const char *root = slice_find_last(path, package_roots[i]);
        if (root)
            return slice_between(root + strlen(package_roots[i]), slice_end(path));
    }
    struct slice package = path;
    (void)slice_drop_suffix(&package, "/__init__.py");
    return slice_between(slice_after_last(package, '/').data, slice_end(path));
}

static bool is_v8_tier(char c)
{
    return c == '~' || c == '^' || c == '+' || c == '*' || c == '\'';
}

/* JS:*fib /opt/app/src/shop.js:1:40   JS:~ /opt/app/src/shop.js:3:74 */
static bool add_v8_name(struct slice name, struct buffer *stable)
{
    static const char *const kinds[] = {"JS",     "LazyCompile", "Function", "InterpretedFunction",
                                        "Script", "Eval",        NULL};
    const struct slice kind = slice_take_until(&name, ':');
    if (!slice_is_any(kind, kinds) || name.size == 0 || name.data[0] == ':')
        return false;
    name = slice_from(name, slice_span(name, is_v8_tier));
    /* Only its line and column tell one function without a name from the next. */
    if (!slice_starts(name, " ") && slice_drop_tail(&name, ":", is_digit))
        (void)slice_drop_tail(&name, ":", is_digit);
    const char *blank =
        slice_find(name, " /") ? slice_find(name, " /") : slice_find(name, " file://");
    const size_t function_size = blank ? (size_t)(blank + 1 - name.data) : name.size;
    /* Old versions give one function a different kind for each way of compiling it. */
    const bool is_function = !slice_is(kind, "Script") && !slice_is(kind, "Eval");
    buffer_add(stable, is_function ? slice_of("JS") : kind);
    buffer_add_text(stable, ":");
    buffer_add(stable, slice_head(name, function_size));
    buffer_add(stable, stable_path(slice_from(name, function_size)));
    return true;
}

/* py::Cart.total:/opt/app/src/shop.py */
static bool add_python_name(struct slice name, struct buffer *stable)
{
    const char *colon = slice_starts(name, "py::") ? slice_find(name, ":/") : NULL;
    if (!colon)
        return false;
    buffer_add(stable, slice_between(name.data, colon + 1));
    buffer_add(stable, stable_path(slice_between(colon + 1, slice_end(name))));
    return true;
}

static void add_symbol(struct slice symbol, struct buffer *stable)
{
    for (struct slice rest = symbol; (drop_tier(&rest) || drop_rust_hash(&rest) ||
                                      drop_clone_suffix(&rest) || drop_offset(&rest)) &&
                                     rest.size > 0;)
        symbol = rest;
    struct buffer name = {0};
    buffer_add(&name, symbol);
    for (size_t i = 0; i < COUNT_OF(inner_numbers); i++)
        replace_numbers(&name, &inner_numbers[i]);
    buffer_add(stable, name.size > 0 ? buffer_slice(&name) : symbol);
    buffer_free(&name);
}

void stable_add_frame(struct slice name, struct buffer *stable)
{
    const struct frame frame = frame_parse(name);
    if (frame.symbol.size == 0)
        frame_spell(
            &(struct frame){EMPTY_SLICE, library_of_path(frame.library), EMPTY_SLICE, EMPTY_SLICE},
            stable);
    else if (!add_v8_name(frame.symbol, stable) && !add_python_name(frame.symbol, stable))
        add_symbol(frame.symbol, stable);
}

static bool is_in_id(char c)
{
    return is_digit(c) || c == '?';
}

void stable_add_thread(struct slice name, struct buffer *stable)
{
    /* dotnet-4100   dotnet-4100/4107 */
    struct slice thread = name;
    (void)slice_drop_tail(&thread, "/", is_in_id);
    const bool has_ids = slice_drop_tail(&thread, "-", is_in_id) && thread.size > 0;
    /* A file without threads has a frame here. */
    stable_add_frame(has_ids ? thread : name, stable);
}
