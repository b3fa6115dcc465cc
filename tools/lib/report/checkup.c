#include "report/checkup.h"

#include "base/output.h"
#include "report/json.h"
#include "report/markdown.h"
#include "report/text.h"

static void add_part(struct buffer *text, const char *lead, struct count part, struct count total)
{
    buffer_format(text, "%s=%s (%.2f%%)", lead, count_text(part).text, count_percent(part, total));
}

static void add_split(struct buffer *text, const struct health *health)
{
    add_part(text, "managed", health->managed, health->total);
    add_part(text, ", native", health->native, health->total);
    add_part(text, ", unknown", health->unnamed, health->total);
    if (!count_is_zero(health->filtered))
        add_part(text, ", filtered", health->filtered, health->total);
}

static void add_symptom(struct buffer *text, const struct finding *finding, struct count total,
                        enum format format)
{
    buffer_format(text, "%.2f%% of samples %s", count_percent(finding->samples, total),
                  finding_rule(finding->kind)->symptom);
    for (size_t i = 0; i < finding->library_count; i++) {
        buffer_add_text(text, i == 0 ? ": " : ", ");
        if (format == FORMAT_MARKDOWN)
            markdown_add_code(text, finding->libraries[i].name, IN_PARAGRAPH);
        else
            buffer_add_inert(text, finding->libraries[i].name, INVALID_REPLACED);
        buffer_format(text, " (%.2f%%)", count_percent(finding->libraries[i].samples, total));
    }
    buffer_add_text(text, ".");
}

static void print_text(const struct health *health)
{
    struct buffer text = {0};
    add_split(&text, health);
    output_format("%s\n%s", buffer_string(&text),
                  health->finding_count == 0 ? "No findings.\n" : "");
    for (size_t i = 0; i < health->finding_count; i++) {
        const struct finding *finding = &health->findings[i];
        text.size = 0;
        buffer_format(&text, "%s: ", finding_rule(finding->kind)->id);
        add_symptom(&text, finding, health->total, FORMAT_TEXT);
        output_text("\n");
        text_print_paragraph(buffer_slice(&text), 0, TONE_HEADING);
        text_print_paragraph(slice_of(finding_remedy(finding->kind, finding->runtime)), 2,
                             TONE_PLAIN);
    }
    buffer_free(&text);
}

static void print_markdown(const struct health *health, struct slice failures)
{
    struct buffer text = {0};
    const bool is_ok = failures.size == 0;
    buffer_format(&text, "**Capture check %s:** ", is_ok ? "passed" : "failed");
    add_split(&text, health);
    buffer_add_text(&text, is_ok && health->finding_count == 0 ? "\n\nNo findings.\n" : "\n\n");
    while (failures.size > 0) {
        const struct slice failure = slice_take_until(&failures, '\n');
        buffer_format(&text, "- **Failed:** %.*s\n", SLICE_ARGS(failure));
    }
    for (size_t i = 0; i < health->finding_count; i++) {
        const struct finding *finding = &health->findings[i];
        buffer_format(&text, "- **%s:** ", finding_rule(finding->kind)->id);
        add_symptom(&text, finding, health->total, FORMAT_MARKDOWN);
        buffer_format(&text, " %s\n", finding_remedy(finding->kind, finding->runtime));
    }
    output_format("%s\n", buffer_string(&text));
    buffer_free(&text);
}

static void print_json_finding(const struct finding *finding, struct count total)
{
    struct buffer members = {0}, symptom = {0};
    add_symptom(&symptom, finding, total, FORMAT_JSON);
    json_add_string(&members, "id", slice_of(finding_rule(finding->kind)->id));
    json_add_value(&members, "samples", count_text(finding->samples).text);
    json_add_format(&members, "share", "%.2f", count_percent(finding->samples, total));
    json_add_string(&members, "symptom", buffer_slice(&symptom));
    json_add_string(&members, "remedy", slice_of(finding_remedy(finding->kind, finding->runtime)));
    output_format("\n  {%s}", buffer_string(&members));
    buffer_free(&members);
    buffer_free(&symptom);
}

static void print_json(const struct health *health, struct slice failures)
{
    struct buffer members = {0};
    json_add_value(&members, "ok", failures.size == 0 ? "true" : "false");
    json_add_value(&members, "samples", count_text(health->total).text);
    json_add_value(&members, "managed", count_text(health->managed).text);
    json_add_value(&members, "native", count_text(health->native).text);
    json_add_value(&members, "unknown", count_text(health->unnamed).text);
    json_add_value(&members, "filtered", count_text(health->filtered).text);
    json_add_value(&members, "failures", "[");
    while (failures.size > 0) {
        const struct slice failure = slice_take_until(&failures, '\n');
        buffer_format(&members, "\"%.*s\"%s", SLICE_ARGS(failure), failures.size > 0 ? ", " : "");
    }
    output_format("{%s], \"findings\": [", buffer_string(&members));
    for (size_t i = 0; i < health->finding_count; i++) {
        output_text(i > 0 ? "," : "");
        print_json_finding(&health->findings[i], health->total);
    }
    output_text("\n]}\n");
    buffer_free(&members);
}

void checkup_print(const struct health *health, struct slice failures, enum format format)
{
    if (format == FORMAT_JSON)
        print_json(health, failures);
    else if (format == FORMAT_MARKDOWN)
        print_markdown(health, failures);
    else
        print_text(health);
}
