#include "report/transcript.h"

#include "report/narrate.h"
#include "report/plain.h"

static void write_call(const Timetable *timetable, Index index, FILE *stream)
{
    const Call *call = &timetable->model->calls[index];
    const Interval span = timetable_call(timetable, index);
    const Holdup holdup = timetable_holdup(timetable, index);
    const Phrase arguments = narrate_arguments(timetable->model, index);
    fprintf(stream, "%10s  %4d  %-16s %s%s%s", narrate_time(timetable, span.begin).text, call->rank,
            narrate_place(timetable->recording, index).text,
            call_id(call) == CALL_Work ? "work" : call_name(call_id(call)),
            *arguments.text ? " " : "", arguments.text);
    if (timetable_stuck_in(timetable, index))
        fprintf(stream, "  (stuck, waiting for %s)", narrate_rank(holdup.on).text);
    else if (span.end == NEVER && call_id(call) != CALL_Finalize)
        fputs("  (never returns)", stream);
    else if (holdup.until > span.begin && holdup.on >= 0)
        fprintf(stream, "  (waits for rank %d until %s)", holdup.on,
                narrate_time(timetable, holdup.until).text);
    fputc('\n', stream);
}

// Merges the ranks' calls, which are each in order already.
static void write_calls(const Timetable *timetable, FILE *stream)
{
    const Model *model = timetable->model;
    Index written[TRACE_MAX_RANKS] = {0};
    for (;;) {
        Index next = NONE;
        double earliest = NEVER;
        for (int rank = 0; rank < model->size; rank++) {
            const Index call = model->ranks[rank].first_call + written[rank];
            if (written[rank] < model->ranks[rank].calls &&
                timetable_call(timetable, call).begin < earliest) {
                next = call;
                earliest = timetable_call(timetable, call).begin;
            }
        }
        if (next == NONE)
            return;
        written[model->calls[next].rank]++;
        if (call_table[call_id(&model->calls[next])].kind != KIND_QUERY)
            write_call(timetable, next, stream);
    }
}

void transcript_write(const Timetable *timetable, FILE *stream)
{
    const Recording *recording = timetable->recording;
    fprintf(stream, "%s%s\n\n%10s  rank  %-16s call\n", recording->title,
            timetable->timing == TIMING_UNBUFFERED ? ", if MPI buffered nothing" : "",
            timetable->timing == TIMING_REAL ? "time" : "step", "line");
    write_calls(timetable, stream);
    if (timetable->cycle_length > 0)
        fprintf(stream, "\nEach waits for the next: %s\n", narrate_cycle(timetable).text);
    if (timetable->doubtful)
        fputs("\n" NARRATE_DOUBT "\n", stream);
    g_auto(Page) page = page_for_file();
    for (guint index = 0; index < recording->findings->len; index++) {
        page_add(&page, INK_PLAIN, "\n");
        plain_finding(&page, recording->findings->pdata[index], recording->sources);
    }
    fputs(page.text->str, stream);
    for (guint index = 0; index < recording->notes->len; index++)
        fprintf(stream, "\nnote: %s\n", (const char *)recording->notes->pdata[index]);
}
