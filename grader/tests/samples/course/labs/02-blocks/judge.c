#include "kit/judge.h"

JUDGE(fetch)
{
    const int n = param(c, "n");
    const char *text = draw_text(c, n);
    give_text(c, 1, "text", text);
    expect_text(c, 0, "copy", text);
    expect_untouched(c, 1, "text");
    expect_untouched(c, 1, "ratio");
    c->tolerance = 1e-6;
    expect_value(c, 0, "ratio", n / 3.0);
    limit_bytes(c, n + 1);
    limit_rounds(c, 1);
    limit_time(c, 3 * c->latency);
}

REVIEW(fetch)
{
    const Event *work = find_call(c, 0, "work");
    if (!work || work->pending == 0)
        rule_broken(c, work, "rank 0 does no work while the text travels");
    int count;
    const Message *message = messages_of(c, &count);
    if (happened_before(c, message->recv_completed, message->posted) ||
        !happened_before(c, message->posted, message->recv_completed))
        rule_broken(c, NULL, "causality is backwards");
}
