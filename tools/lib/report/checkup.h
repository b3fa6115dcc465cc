/* foldcheck's report: the split of the leaves, the failed limits, then each finding. */
#ifndef REPORT_CHECKUP_H
#define REPORT_CHECKUP_H

#include "profile/health.h"
#include "report/print.h"

/* `format` is text, Markdown or JSON. `failures` has a line for each, in plain words that need no
 * escaping; the text form leaves them to stderr. */
void checkup_print(const struct health *health, struct slice failures, enum format format);

#endif
