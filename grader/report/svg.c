#include "report/svg.h"

#include "report/narrate.h"

#include <string.h>

// In pixels, apart from the last three.
enum {
    WIDTH = 880,
    MARGIN = 24,
    LANES_LEFT = 84,
    LETTER = 7,
    TEXT_LINE = 20,
    THINNEST_BOX = 2,
    HEADING_LETTERS = 108,
    MOST_STEPS = 96,
    MOST_CALLS = 12000,
};

#define TEXT "#1f2933"
#define FAINT "#6b7785"
#define RULE "#d9dee5"
#define WAITING "#f1f3f6"
#define STUCK "#d42f2f"
#define STUCK_FILL "#fde8e8"
#define CRITICAL "#d97a00"

static const struct {
    const char *colour, *name;
} topics[TOPIC_COUNT] = {
    [TOPIC_SEND] = {"#9cc7fb", "send"},
    [TOPIC_RECEIVE] = {"#96e0bd", "receive"},
    [TOPIC_COLLECTIVE] = {"#d3bcfa", "collective"},
    [TOPIC_COMPLETION] = {"#fbe08e", "wait or test"},
    [TOPIC_OTHER] = {"#cfd6de", "other"},
};

typedef struct {
    const Timetable *timetable;
    GString *body;
    Interval window;
    double top, right; // of the lanes
    int pitch, bar;    // a lane's height, and its bars'
    bool topic_seen[TOPIC_COUNT], waiting_seen, critical_seen;
} Picture;

// Escapes every string. Numbers are whole pixels, so that no locale can put a comma in one.
G_GNUC_PRINTF(2, 3) static void add(Picture *picture, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(picture->body, markup);
    g_string_append_c(picture->body, '\n');
}

static void add_text(Picture *picture, double x, double y, const char *colour, const char *text)
{
    add(picture, "<text x='%.0f' y='%.0f' fill='%s'>%s</text>", x, y, colour, text);
}

static void add_box(Picture *picture, Interval x, double y, int height, const char *fill,
                    const char *outline)
{
    // The white edge that parts a box from the next would hide a thin one altogether.
    const double width = MAX(x.end - x.begin, THINNEST_BOX);
    const char *edge = width > 2 * THINNEST_BOX ? "#fff" : fill;
    add(picture, "<rect x='%.0f' y='%.0f' width='%.0f' height='%d' rx='3' fill='%s' stroke='%s'/>",
        x.begin, y, width, height, fill, outline ? outline : edge);
}

static void add_head(Picture *picture, double x, double y, double angle, const char *colour)
{
    add(picture, "<path d='M0 0L-9 -4V4Z' fill='%s' transform='translate(%.0f %.0f)rotate(%.0f)'/>",
        colour, x, y, angle * 180 / G_PI);
}

static double x_of(const Picture *picture, double time)
{
    const Interval window = picture->window;
    return LANES_LEFT + (picture->right - LANES_LEFT) *
                            (CLAMP(time, window.begin, window.end) - window.begin) /
                            (window.end - window.begin);
}

static double y_of(const Picture *picture, int rank)
{
    return picture->top + picture->pitch * (rank + 0.5);
}

// The longest of the call's names that fits, or nothing.
static Phrase label_for(const Picture *picture, Index index, double width)
{
    const Model *model = picture->timetable->model;
    const Call *call = &model->calls[index];
    const char *name = narrate_short_name(call_id(call));
    const Phrase peer = call->posted == 1 ? narrate_peer(model, call->first_posted) : (Phrase){""};
    const Wait *wait = timetable_stuck_in(picture->timetable, index);
    const Phrase choices[] = {
        wait ? narrate("MPI_%s %s: waits for %s", name, peer.text, narrate_rank(wait->on).text)
             : narrate("%s %s", name, peer.text),
        narrate("%s %s", name, peer.text), narrate("%s", name)};
    for (size_t choice = 0; choice < G_N_ELEMENTS(choices) && picture->bar >= 14; choice++)
        if ((double)strlen(choices[choice].text) * LETTER + 4 <= width)
            return choices[choice];
    return (Phrase){""};
}

static void draw_call(Picture *picture, Index index)
{
    const Timetable *timetable = picture->timetable;
    const Call *call = &timetable->model->calls[index];
    const Interval span = timetable_call(timetable, index);
    const Interval x = {x_of(picture, span.begin), x_of(picture, span.end)};
    if (x.end <= x.begin || call_id(call) == CALL_Finalize)
        return;
    const double y = y_of(picture, call->rank) - picture->bar / 2.0;
    const double busy = x_of(picture, timetable_holdup(timetable, index).until);
    const bool stuck = timetable_stuck_in(timetable, index);
    const Topic topic = narrate_topic(timetable->model, index);
    add(picture, "<g><title>%s %s %s</title>", narrate_short_name(call_id(call)),
        narrate_arguments(timetable->model, index).text,
        narrate_place(timetable->recording, index).text);
    if (busy > x.begin) {
        add(picture, "<g stroke-dasharray='3 2'>");
        add_box(picture, x, y, picture->bar, stuck ? STUCK_FILL : WAITING, stuck ? STUCK : FAINT);
        add(picture, "</g>");
        picture->waiting_seen = true;
    }
    if (busy < x.end) {
        add_box(picture, (Interval){busy, x.end}, y, picture->bar, topics[topic].colour, NULL);
        picture->topic_seen[topic] = true;
    }
    if (timetable_call_is_critical(timetable, index)) {
        add_box(picture, (Interval){busy, x.end}, y + picture->bar - 3, 3, CRITICAL, CRITICAL);
        picture->critical_seen = true;
    }
    const Phrase label = label_for(picture, index, x.end - x.begin);
    if (*label.text)
        add_text(picture, x.begin + 4, y + picture->bar / 2.0 + 4, stuck ? STUCK : TEXT,
                 label.text);
    add(picture, "</g>");
}

static void draw_message(Picture *picture, Index index)
{
    const Timetable *timetable = picture->timetable;
    const Operation *send = &timetable->model->operations[index];
    const Interval flight = timetable_flight(timetable, index);
    if (!operation_is_message(send) || flight.begin > picture->window.end ||
        flight.end < picture->window.begin)
        return;
    const double taken =
        send->partner == NONE ? NEVER : timetable_operation(timetable, send->partner).end;
    const bool critical = timetable_message_is_critical(timetable, index);
    const char *colour = taken == NEVER ? STUCK : critical ? CRITICAL : "#3e4c59";
    const double edge = (send->peer > send->rank ? 1 : -1) * picture->bar / 2.0;
    const double x0 = x_of(picture, flight.begin) + 4, y0 = y_of(picture, send->rank) + edge;
    const double x1 = x_of(picture, taken == NEVER ? flight.end : MAX(taken, flight.end));
    const double y1 = y_of(picture, send->peer) + (send->peer == send->rank ? edge : -edge);
    add(picture,
        "<path d='M%.0f %.0fL%.0f %.0f' stroke='%s' stroke-width='%d' stroke-dasharray='%s'/>", x0,
        y0, x1, y1, colour, critical ? 3 : 1, taken == NEVER ? "4 3" : "none");
    add_head(picture, x1, y1, atan2(y1 - y0, x1 - x0), colour);
}

// The calls that a rank makes in the window, from `first` up to `end`.
static Index calls_in_window(const Picture *picture, int rank, Index *first)
{
    const Timetable *timetable = picture->timetable;
    const Index before = timetable_call_at(timetable, rank, picture->window.begin - MESSAGE_STEPS);
    const Index last = timetable_call_at(timetable, rank, picture->window.end);
    *first = before == NONE ? timetable->model->ranks[rank].first_call : before;
    return last == NONE ? *first : last + 1;
}

static void draw_lanes(Picture *picture)
{
    const Model *model = picture->timetable->model;
    for (int rank = 0; rank < model->size; rank++) {
        const double y = y_of(picture, rank);
        add_text(picture, MARGIN, y + 4, TEXT, narrate_rank(rank).text);
        add(picture, "<path d='M%d %.0fH%.0f' stroke='" RULE "'/>", LANES_LEFT, y, picture->right);
        Index call;
        for (const Index end = calls_in_window(picture, rank, &call); call < end; call++)
            draw_call(picture, call);
    }
    for (int rank = 0; rank < model->size; rank++) {
        Index call;
        for (const Index end = calls_in_window(picture, rank, &call); call < end; call++)
            for (Index slot = 0; slot < model->calls[call].posted; slot++)
                draw_message(picture, model->calls[call].first_posted + slot);
    }
}

// A curve in the right margin from each stuck rank to the one that it waits for.
static void draw_waits(Picture *picture)
{
    const Timetable *timetable = picture->timetable;
    for (int rank = 0; rank < timetable->model->size; rank++) {
        const Wait *wait = &timetable->waits[rank];
        if (wait->call == NONE || wait->on < 0)
            continue;
        const double lean = picture->bar / 4.0;
        const double x = picture->right + 3, y0 = y_of(picture, rank) + lean;
        const double y1 = y_of(picture, wait->on) - lean;
        const double reach = x + MIN(26 + 16 * ABS(wait->on - rank), 100);
        add(picture,
            "<path d='M%.0f %.0fC%.0f %.0f %.0f %.0f %.0f %.0f' fill='none' stroke='" STUCK
            "' stroke-width='2'/>",
            x, y0, reach, y0, reach, y1, x + 7, y1);
        add_head(picture, x, y1, G_PI, STUCK);
    }
}

static double add_paragraph(Picture *picture, double y, const char *colour, const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \n", -1);
    g_autoptr(GString) line = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        g_string_append_printf(line, "%s ", *word);
        if (!word[1] || line->len + strlen(word[1]) > HEADING_LETTERS) {
            add_text(picture, MARGIN, y, colour, g_strchomp(line->str));
            g_string_truncate(line, 0);
            y += TEXT_LINE;
        }
    }
    return y;
}

static double draw_heading(Picture *picture, const Finding *finding)
{
    const Timetable *timetable = picture->timetable;
    const Recording *recording = timetable->recording;
    add(picture,
        "<text x='%d' y='34' font-size='16' font-weight='bold' fill='" TEXT "'>%s%s</text>", MARGIN,
        recording->title,
        timetable->timing == TIMING_UNBUFFERED ? ", if MPI buffered nothing" : "");
    double y = 58;
    if (!finding)
        return y - 8;
    g_autofree char *message =
        g_strdup_printf("%s: %s", finding_class_name(finding->class), finding->message);
    y = add_paragraph(picture, y, finding->severity == SEVERITY_ERROR ? STUCK : CRITICAL, message);
    const FindingSite *site = (const FindingSite *)finding->sites->data;
    const char *line = finding->sites->len > 0 && site->file
                           ? sources_line(recording->sources, site->file, site->line)
                           : NULL;
    if (line) {
        g_autofree char *name = g_path_get_basename(site->file);
        y = add_paragraph(picture, y, TEXT,
                          narrate("%s:%d | %s", name, site->line, line + strspn(line, " \t")).text);
    }
    return y - 8;
}

static double add_key(Picture *picture, double x, double y, const char *name)
{
    add_text(picture, x + 22, y, FAINT, name);
    return x + 42 + (double)strlen(name) * LETTER;
}

static double draw_legend(Picture *picture, double y)
{
    const Timetable *timetable = picture->timetable;
    double x = MARGIN;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
        if (picture->topic_seen[topic]) {
            add_box(picture, (Interval){x, x + 16}, y - 10, 12, topics[topic].colour, NULL);
            x = add_key(picture, x, y, topics[topic].name);
        }
    if (picture->waiting_seen) {
        add(picture, "<g stroke-dasharray='3 2'>");
        add_box(picture, (Interval){x, x + 16}, y - 10, 12, WAITING, FAINT);
        add(picture, "</g>");
        x = add_key(picture, x, y, "waiting");
    }
    if (picture->critical_seen) {
        add_box(picture, (Interval){x, x + 16}, y - 5, 3, CRITICAL, CRITICAL);
        add_key(picture, x, y, "critical path");
    }
    if (timetable->cycle_length > 0)
        add_text(picture, MARGIN, y += TEXT_LINE, STUCK,
                 narrate("each waits for the next: %s", narrate_cycle(timetable).text).text);
    if (timetable->doubtful)
        y = add_paragraph(picture, y + TEXT_LINE, TEXT, NARRATE_DOUBT) - TEXT_LINE;
    const bool cut = picture->window.begin > 0 || picture->window.end < timetable->end;
    const Phrase whole = narrate(" of %s", narrate_time(timetable, timetable->end).text);
    add_text(picture, MARGIN, y += TEXT_LINE, FAINT,
             narrate("time runs to the right, showing %s%s to %s%s",
                     timetable->timing == TIMING_REAL ? "" : "steps ",
                     narrate_time(timetable, picture->window.begin).text,
                     narrate_time(timetable, picture->window.end).text, cut ? whole.text : "")
                 .text);
    return y;
}

static void choose_window(Picture *picture, const Finding *finding)
{
    const Timetable *timetable = picture->timetable;
    const double focus = finding ? timetable_finding(timetable, finding) : 0;
    double length =
        timetable->timing == TIMING_REAL ? timetable->end : MIN(timetable->end, MOST_STEPS);
    for (Index calls = NONE; calls > MOST_CALLS && length >= 1; length /= 2) {
        const double begin = CLAMP(focus - length / 2, 0, timetable->end - length);
        picture->window = (Interval){begin, begin + length};
        calls = 0;
        for (int rank = 0; rank < timetable->model->size; rank++) {
            Index first;
            const Index end = calls_in_window(picture, rank, &first);
            calls += end > first ? end - first : 0;
        }
    }
}

char *svg_timeline(const Timetable *timetable)
{
    const GPtrArray *findings = timetable->recording->findings;
    const Finding *finding = findings->len > 0 ? findings->pdata[0] : NULL;
    const int size = timetable->model->size;
    Picture picture = {.timetable = timetable,
                       .body = g_string_new(NULL),
                       .right = WIDTH - MARGIN - (timetable->waits ? 70 : 0),
                       .pitch = size <= 3    ? 68
                                : size <= 8  ? 48
                                : size <= 16 ? 32
                                             : 16,
                       .bar = size <= 8    ? 24
                              : size <= 16 ? 18
                                           : 8};
    choose_window(&picture, finding);
    picture.top = draw_heading(&picture, finding);
    draw_lanes(&picture);
    if (timetable->waits && picture.window.end >= timetable->settled)
        draw_waits(&picture);
    const double height = draw_legend(&picture, picture.top + size * picture.pitch + 22) + 18;

    g_autoptr(GString) content = g_steal_pointer(&picture.body);
    picture.body = g_string_new(NULL);
    add(&picture,
        "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='%d' height='%.0f' "
        "viewBox='0 0 %d %.0f' font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' "
        "font-size='11.5'><title>Timeline of %s</title>",
        WIDTH, height, WIDTH, height, timetable->recording->title);
    add(&picture, "<rect width='%d' height='%.0f' rx='8' fill='#fff' stroke='" RULE "'/>", WIDTH,
        height);
    g_string_append_printf(picture.body, "%s</svg>\n", content->str);
    return g_string_free(picture.body, FALSE);
}

char *svg_recording(const Recording *recording)
{
    const Finding *error = findings_first_error(recording->findings);
    const bool unsafe = error && error->class == CLASS_UNSAFE_BUFFERING;
    g_autoptr(Timetable) timetable =
        timetable_new(recording, unsafe ? TIMING_UNBUFFERED : TIMING_LOGICAL);
    return svg_timeline(timetable);
}
