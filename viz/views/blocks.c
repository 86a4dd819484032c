// A collective: send buffers on the left, receive buffers on the right, a row for each rank, and
// blocks that move from their places in the one to their places in the other.
#include "model/collective.h"
#include "scene/path.h"
#include "views/stage.h"

enum {
    HEADING_ROWS = 4,
    NAME_WIDTH = 9,
    LEAST_GAP = 5,
    WIDEST_GAP = 24,
    WIDEST_BLOCK = 22,
    MOST_SHOWN = 32,
    HIDDEN = -1,
};

// Shares of the collective's time: the buffers are seen still before the move, and after it.
static const double lead_in = 0.1, moving = 0.68;

// Members, or slots of a buffer, of which a gap stands for those that there is no room for.
typedef struct {
    int count, gap;
    int numbers[MOST_SHOWN];
} Axis;

typedef struct {
    Canvas canvas;
    const Moment *moment;
    const Collective *collective;
    const Comm *comm;
    const Operation *sample;
    const CallInfo *info;
    Axis rows, slots;
    GArray *transfers;     // of Transfer, between shown members
    int narrowest, widest; // labels, with one value and with all
    int block_width, block_height, spacing, pitch, top;
    int send_x, receive_x, send_slots, receive_slots;
} Picture;

static int member_of(const Picture *picture, Index operation)
{
    const Model *model = picture->moment->model;
    return operation_comm(model, &model->operations[operation])->rank;
}

// The first ones, then after the gap the one that must be seen, or else the last.
static Axis choose_axis(int total, int room, int wanted)
{
    Axis axis = {MIN(total, CLAMP(room, 3, MOST_SHOWN)), HIDDEN, {0}};
    for (int place = 0; place < axis.count; place++)
        axis.numbers[place] = place;
    if (axis.count < total) {
        axis.gap = axis.count - 2;
        axis.numbers[axis.gap] = HIDDEN;
        axis.numbers[axis.count - 1] = wanted >= axis.gap ? wanted : total - 1;
    }
    return axis;
}

static int place_on(const Axis *axis, int number)
{
    if (number < axis->count && axis->numbers[number] == number)
        return number;
    return axis->numbers[axis->count - 1] == number ? axis->count - 1 : HIDDEN;
}

// The program's own values if they were recorded; otherwise a letter for the sender and a number
// for the slot, as in the standard's figures.
static Phrase label_of(const Picture *picture, const Transfer *transfer, bool received, int most)
{
    const Model *model = picture->moment->model;
    const Index operation = received ? transfer->to : transfer->from;
    const Block *block = received ? transfer->received : transfer->sent;
    const ValuesRecord *values =
        model_values(model, operation, received, received ? 0 : transfer->from_slot);
    if (block && block->count == 0)
        return narrate(most > 0 ? "none" : "–");
    if (values && most == 0)
        return narrate_values(values, 1, false);
    if (values)
        return narrate_values(values, most,
                              block &&
                                  block_bytes(model, model->operations[operation].rank, block) >
                                      values->count * basic_table[values->basic].size);
    const char letter = (char)('A' + member_of(picture, transfer->from) % 26);
    return received                              ? narrate("all")
           : picture->info->sends == BLOCKS_EACH ? narrate("%c%d", letter, transfer->from_slot)
                                                 : narrate("%c", letter);
}

static void collect(const Transfer *transfer, void *data)
{
    Picture *picture = data;
    if (place_on(&picture->rows, member_of(picture, transfer->from)) == HIDDEN ||
        place_on(&picture->rows, member_of(picture, transfer->to)) == HIDDEN)
        return;
    g_array_append_vals(picture->transfers, transfer, 1);
}

static void measure_labels(Picture *picture)
{
    picture->narrowest = picture->widest = 2;
    for (guint at = 0; at < picture->transfers->len; at++)
        for (int received = 0; received <= picture->info->reduces; received++) {
            const Transfer *transfer = &g_array_index(picture->transfers, Transfer, at);
            const int one = canvas_measure(label_of(picture, transfer, received, 0).text);
            const int all = canvas_measure(label_of(picture, transfer, received, VALUES_MAX).text);
            picture->narrowest = MAX(picture->narrowest, one);
            picture->widest = MAX(picture->widest, all);
        }
}

// The member that must stay in sight: the focus, or else the root.
static int star_member(const Picture *picture)
{
    const int root = call_has_root(picture->sample->post->head.call) ? picture->sample->peer : -1;
    const int star = root >= MOST_SHOWN / 8 || picture->moment->focus == PEER_ANY
                         ? root
                         : picture->moment->focus;
    for (int member = 0; member < picture->comm->size; member++)
        if (picture->comm->members[member] == star)
            return member;
    return HIDDEN;
}

static void choose_members(Picture *picture, int room)
{
    picture->rows = picture->slots = choose_axis(picture->comm->size, room, star_member(picture));
    g_array_set_size(picture->transfers, 0);
    collective_each_transfer(picture->moment->model, picture->collective, collect, picture);
    if (picture->info->flow == FLOW_NEIGHBORS) {
        int degree = 1;
        for (guint at = 0; at < picture->transfers->len; at++) {
            const Transfer *transfer = &g_array_index(picture->transfers, Transfer, at);
            degree = MAX(degree, MAX(transfer->from_slot, transfer->to_slot) + 1);
        }
        picture->slots = choose_axis(degree, room, HIDDEN);
    }
    const bool many = picture->info->receives == BLOCKS_EACH || picture->info->reduces;
    picture->send_slots = picture->info->sends == BLOCKS_EACH ? picture->slots.count : 1;
    picture->receive_slots = (many ? picture->slots.count : 1) + picture->info->reduces;
}

static void lay_out(Picture *picture)
{
    const Canvas canvas = picture->canvas;
    const int height = canvas.height - HEADING_ROWS, width = canvas.width - NAME_WIDTH - 1;
    choose_members(picture, MIN(height, MOST_SHOWN));
    measure_labels(picture);
    const int sides = (picture->send_slots > 1) + (picture->receive_slots > 1);
    const int singles = 2 - sides + picture->info->reduces;
    const int fitting = ((width - LEAST_GAP) / (picture->narrowest + 1) - singles) / MAX(sides, 1);
    if (sides > 0 && fitting < picture->slots.count)
        choose_members(picture, fitting);

    const int slots = picture->send_slots + picture->receive_slots;
    const int wanted = CLAMP(picture->widest + 2, 6, WIDEST_BLOCK);
    picture->block_width = MAX(1, MIN(wanted, (width - LEAST_GAP) / slots - 1));
    // A reduction's signs stand between its blocks, and get air if there is room.
    picture->spacing =
        picture->info->reduces && slots * (picture->block_width + 3) + LEAST_GAP <= width ? 3 : 1;
    const int used = slots * (picture->block_width + picture->spacing);
    const int gap = CLAMP(width - used, LEAST_GAP, WIDEST_GAP);
    picture->send_x = NAME_WIDTH + MAX(width - used - gap, 0) / 2 + 1;
    picture->receive_x =
        picture->send_x + picture->send_slots * (picture->block_width + picture->spacing) + gap;
    picture->pitch = CLAMP((height + 1) / picture->rows.count, 1, 4);
    picture->block_height = picture->pitch == 4 ? 3 : 1;
    picture->pitch -= picture->pitch == 3;
    const int rows = (picture->rows.count - 1) * picture->pitch + picture->block_height;
    picture->top = HEADING_ROWS + MAX(height - rows, 0) / 2;
}

// The middle row of a member's blocks.
static int row_y(const Picture *picture, int place)
{
    return picture->top + place * picture->pitch + picture->block_height / 2;
}

static int slot_x(const Picture *picture, int left, int place)
{
    return left + place * (picture->block_width + picture->spacing);
}

static Canvas block_at(const Picture *picture, int x, int y)
{
    return canvas_area(picture->canvas, x, y - picture->block_height / 2, picture->block_width,
                       picture->block_height);
}

typedef enum {
    LOOK_RESTING,
    LOOK_LEAVING, // what stays behind, while its copy moves
    LOOK_MOVING,
    LOOK_RESULT,
} Look;

static void draw_block(const Picture *picture, const Transfer *transfer, Look look, int x, int y)
{
    // Blocks of one sender are told apart by slot; otherwise the colour follows the sender.
    const Model *model = picture->moment->model;
    const bool dealt = picture->info->flow == FLOW_FROM_ROOT && picture->info->sends == BLOCKS_EACH;
    const Tint tint = tint_series(model->operations[dealt ? transfer->to : transfer->from].rank);
    const bool result = look == LOOK_RESULT;
    const bool hollow = look == LOOK_LEAVING || (transfer->sent && transfer->sent->count == 0);
    const Style style = {result ? TINT_PLAIN : tint,
                         (hollow ? 0 : STYLE_FILLED) | (look == LOOK_RESTING ? 0 : STYLE_BOLD)};
    const Canvas block = look == LOOK_MOVING
                             ? canvas_area(picture->canvas, x, y, picture->block_width, 1)
                             : block_at(picture, x, y);
    Phrase label = {""};
    for (int most = VALUES_MAX; most >= 0; most--) {
        label = label_of(picture, transfer, result, most);
        if (canvas_measure(label.text) <= block.width)
            break;
    }
    for (int row = 0; row < block.height; row++)
        canvas_repeat(block, 0, row, block.width, style, ' ');
    canvas_centre(block, block.height / 2, style, label.text);
}

static void draw_empty(const Picture *picture, int x, int y)
{
    const Canvas block = block_at(picture, x, y);
    for (int row = 0; row < block.height; row++)
        canvas_repeat(block, 0, row, block.width, style_plain(TINT_FAINT), U'░');
}

static bool has_come(const Picture *picture, Index operation)
{
    return operation != NONE && timetable_operation(picture->moment->timetable, operation).begin <=
                                    picture->moment->time;
}

// How far the receiver's part has gone: below 0 before blocks move, and above 1 after.
static double progress_of(const Picture *picture, Index receiver)
{
    const Span flight = timetable_flight(picture->moment->timetable, receiver);
    const double time = picture->moment->time;
    const double share = time >= flight.end ? 1
                         : time < flight.begin
                             ? 0
                             : (time - flight.begin) / (flight.end - flight.begin);
    return (share - lead_in) / moving;
}

static gunichar operator_of(const Picture *picture)
{
    const Reduction reduction = picture->sample->post->reduction;
    return reduction == REDUCTION_SUM ? '+' : reduction == REDUCTION_PROD ? U'×' : ',';
}

typedef enum {
    LAYER_WIRES,
    LAYER_RESTING,
    LAYER_MOVING,
    LAYER_COUNT,
} Layer;

static void draw_bus(const Picture *picture, int from_y, int to_y)
{
    const int left = slot_x(picture, picture->send_x, picture->send_slots) - picture->spacing + 1;
    const int right = picture->receive_x - 2, spine = (left + right) / 2;
    const Path path = {4, {{left, from_y}, {spine, from_y}, {spine, to_y}, {right, to_y}}};
    path_draw(picture->canvas, &path, style_plain(TINT_FAINT), STROKE_LIGHT, U'▶');
}

// The sign before an operand, and after them all the result.
static void draw_reduction(const Picture *picture, const Transfer *transfer, int place, int y)
{
    const Style style = style_bold(TINT_PLAIN);
    const int before = (picture->spacing + 1) / 2;
    const int result_x = slot_x(picture, picture->receive_x, picture->receive_slots - 1);
    if (place > 0)
        canvas_put(picture->canvas, slot_x(picture, picture->receive_x, place) - before, y, style,
                   operator_of(picture));
    else if (progress_of(picture, transfer->to) >= 1)
        draw_block(picture, transfer, LOOK_RESULT, result_x, y);
    else
        draw_empty(picture, result_x, y);
    canvas_put(picture->canvas, result_x - before, y, style,
               operator_of(picture) == ',' ? U'→' : '=');
}

static void draw_transfer(const Picture *picture, const Transfer *transfer, Layer layer)
{
    const CallInfo *info = picture->info;
    const int from = place_on(&picture->rows, member_of(picture, transfer->from));
    const int to = place_on(&picture->rows, member_of(picture, transfer->to));
    const int from_slot = place_on(&picture->slots, transfer->from_slot);
    const int to_slot = info->reduces ? from : place_on(&picture->slots, transfer->to_slot);
    if (from_slot == HIDDEN || to_slot == HIDDEN)
        return;
    const int x0 = slot_x(picture, picture->send_x, from_slot), y0 = row_y(picture, from);
    const int x1 = slot_x(picture, picture->receive_x, to_slot), y1 = row_y(picture, to);

    // Blocks set off one rank after another, so that the eye can follow them.
    const int turn = info->flow == FLOW_FROM_ROOT ? to : from, turns = picture->rows.count;
    const int overlap = picture->transfers->len > (guint)turns ? 1 : 2;
    const double trip =
        (progress_of(picture, transfer->to) * (turns + overlap - 1) - turn) / overlap;
    if (layer == LAYER_WIRES) {
        draw_bus(picture, y0, y1);
    } else if (layer == LAYER_RESTING) {
        if (has_come(picture, transfer->from))
            draw_block(picture, transfer,
                       trip > 0 && trip < 1 && info->sends == BLOCKS_EACH ? LOOK_LEAVING
                                                                          : LOOK_RESTING,
                       x0, y0);
        if (trip >= 1)
            draw_block(picture, transfer, LOOK_RESTING, x1, y1);
        else
            draw_empty(picture, x1, y1);
        if (info->reduces)
            draw_reduction(picture, transfer, to_slot, y1);
    } else if (trip > 0 && trip < 1) {
        const double eased = trip * trip * (3 - 2 * trip);
        draw_block(picture, transfer, LOOK_MOVING, x0 + (int)lround((x1 - x0) * eased),
                   y0 + (int)lround((y1 - y0) * eased));
    }
}

static void draw_slot_names(const Picture *picture, int left, const char *word)
{
    const bool by_rank = picture->info->flow != FLOW_NEIGHBORS;
    const int y = picture->top - 1, roomy = picture->block_width >= canvas_measure(word) + 3;
    if (!roomy && by_rank)
        canvas_text(picture->canvas, left - 1 - canvas_measure(word), y, style_plain(TINT_FAINT),
                    word);
    for (int place = 0; place < picture->slots.count; place++) {
        const int slot = picture->slots.numbers[place];
        const Phrase name = slot == HIDDEN ? narrate("…")
                            : !by_rank     ? narrate("[%d]", slot)
                            : roomy        ? narrate("%s %d", word, picture->comm->members[slot])
                                           : narrate("%d", picture->comm->members[slot]);
        canvas_centre(
            canvas_area(picture->canvas, slot_x(picture, left, place), y, picture->block_width, 1),
            0, style_plain(TINT_FAINT), name.text);
    }
}

static void draw_headings(const Picture *picture)
{
    const Canvas canvas = picture->canvas;
    const CallInfo *info = picture->info;
    const int y = picture->top - HEADING_ROWS;
    const Phrase detail = narrate_envelope(
        picture->moment->model, (Index)(picture->sample - picture->moment->model->operations));
    const char *note = "  as the standard defines it";
    const int width =
        canvas_measure(info->name) + canvas_measure(detail.text) + canvas_measure(note) + 3;
    int x = canvas_print(canvas, MAX(canvas.width - width, 0) / 2, y,
                         (Style){TINT_COLLECTIVE, STYLE_FILLED | STYLE_BOLD}, " %s ", info->name);
    x = canvas_text(canvas, x + (*detail.text != '\0'), y, style_bold(TINT_PLAIN), detail.text);
    canvas_text(canvas, x, y, style_plain(TINT_FAINT), note);

    const bool narrow = picture->receive_x - picture->send_x < 13;
    const int result_x = slot_x(picture, picture->receive_x, picture->receive_slots - 1);
    canvas_text(canvas, picture->send_x, y + 2, style_bold(TINT_PLAIN),
                narrow ? "sends" : "send buffer");
    canvas_text(canvas, MIN(picture->receive_x, canvas.width - 15), y + 2, style_bold(TINT_PLAIN),
                info->reduces ? "combined" : "receive buffer");
    if (info->reduces)
        canvas_text(canvas, MIN(result_x, canvas.width - 6), y + 2, style_bold(TINT_PLAIN),
                    "result");
    if (info->sends == BLOCKS_EACH)
        draw_slot_names(picture, picture->send_x, "to");
    if (info->receives == BLOCKS_EACH || info->reduces)
        draw_slot_names(picture, picture->receive_x, "from");
}

static void draw_members(const Picture *picture)
{
    for (int place = 0; place < picture->rows.count; place++) {
        const int member = picture->rows.numbers[place], y = row_y(picture, place);
        const int x = picture->send_x - NAME_WIDTH;
        if (member == HIDDEN) {
            canvas_print(picture->canvas, x, y, style_plain(TINT_FAINT), "… %d more",
                         picture->comm->size - picture->rows.count + 1);
            continue;
        }
        const int rank = picture->comm->members[member];
        canvas_print(picture->canvas, x, y, style_bold(tint_series(rank)), "rank %d", rank);
        if (!has_come(picture,
                      collective_member(picture->moment->model, picture->collective, member)))
            canvas_text(picture->canvas, picture->send_x, y, style_plain(TINT_WARNING),
                        "◔ not here");
    }
}

void blocks_draw(Canvas canvas, const Moment *moment, Index operation)
{
    const Operation *sample = &moment->model->operations[operation];
    g_autoptr(GArray) transfers = g_array_new(FALSE, FALSE, sizeof(Transfer));
    Picture picture = {.canvas = canvas,
                       .moment = moment,
                       .collective = &moment->model->collectives[sample->partner],
                       .comm = &moment->model->comms[sample->comm],
                       .sample = sample,
                       .info = operation_info(sample),
                       .transfers = transfers};
    lay_out(&picture);
    draw_headings(&picture);
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        for (guint at = 0; at < transfers->len; at++)
            draw_transfer(&picture, &g_array_index(transfers, Transfer, at), layer);
        if (layer == LAYER_WIRES)
            draw_members(&picture);
    }
}
