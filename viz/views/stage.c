// Chooses the stage's picture: a collective's blocks, a ring of boxes, or a crowd.
#include "views/stage.h"

enum {
    NARROWEST_BOX = 17,
    WIDEST_BOX = 44,
    LOWEST_FIELD = 3,
    USUAL_FIELD = 7,
    HIGHEST_FIELD = 11,
    LOWEST_BLOCKS = 8,
};

// How much a rank has to do with the focus, over the whole run so that the cast keeps still.
static uint64_t closeness(const Scene *scene, int rank)
{
    const Traffic *traffic = player_reel(scene->player)->traffic;
    const int focus = scene->moment->focus;
    const Wait *waits = scene->moment->timetable->waits;
    if (rank == focus)
        return UINT64_MAX;
    if (waits && waits[focus].call != NONE && waits[focus].on == rank)
        return UINT64_MAX - 1;
    return traffic_between(traffic, focus, rank, NONE).messages +
           traffic_between(traffic, rank, focus, NONE).messages;
}

// Every rank if they fit. Otherwise the focus, if there is one, and its closest partners.
static int choose_cast(const Scene *scene, int most, int cast[RING_MOST])
{
    const int size = scene->moment->model->size;
    if (size > most && scene->moment->focus == PEER_ANY)
        return 0;
    uint64_t scores[TRACE_MAX_RANKS];
    for (int rank = 0; rank < size; rank++)
        scores[rank] = size <= most ? 1 : closeness(scene, rank);
    int count = 0;
    for (int rank = 0; rank < size; rank++) {
        int ahead = 0;
        for (int other = 0; other < size; other++)
            ahead +=
                scores[other] > scores[rank] || (scores[other] == scores[rank] && other < rank);
        if (scores[rank] > 0 && ahead < most)
            cast[count++] = rank;
    }
    return count;
}

static void draw_ring(Canvas canvas, const Moment *moment, const int *cast, int count)
{
    const int rows = count <= 3 && count * NARROWEST_BOX <= canvas.width ? 1 : 2;
    const int columns = (count + rows - 1) / rows;
    const int pitch = MIN(canvas.width / columns, WIDEST_BOX + 12);
    Ring ring = {.moment = moment, .rows = rows};
    ring.box_width = MIN(pitch - (pitch > 24 ? 4 : 1), WIDEST_BOX);
    const int roomy = (canvas.height - USUAL_FIELD) / rows;
    ring.box_height = CLAMP(roomy, 4, box_height_wanted(moment));
    const int spare = canvas.height - rows * ring.box_height; // less a margin, if it can be had
    ring.field_height =
        MIN(spare, CLAMP(spare - 2, USUAL_FIELD, rows == 1 ? USUAL_FIELD : HIGHEST_FIELD));
    ring.field_top = ring.box_height;
    const int height = rows * ring.box_height + ring.field_height;
    ring.canvas = canvas_area(canvas, 0, (canvas.height - height) / 2, canvas.width, height);

    for (int rank = 0; rank < moment->model->size; rank++)
        ring.seats[rank].x = -1;
    const int left = (canvas.width - columns * pitch + pitch - ring.box_width) / 2;
    for (int place = 0; place < count; place++) {
        const bool below = place >= columns;
        const int column = below ? 2 * columns - 1 - place : place;
        ring.seats[cast[place]] = (Seat){left + column * pitch, column, below};
        box_draw(canvas_area(ring.canvas, left + column * pitch,
                             below ? height - ring.box_height : 0, ring.box_width, ring.box_height),
                 moment, cast[place], below);
    }
    wires_draw(&ring);
}

void stage_draw(Canvas canvas, const Scene *scene)
{
    const Moment *moment = scene->moment;
    if (moment->collective_count > 0) {
        const int count = CLAMP(canvas.height / LOWEST_BLOCKS, 1, moment->collective_count);
        const int height = canvas.height / count;
        for (int at = 0; at < count; at++)
            blocks_draw(canvas_area(canvas, 0, at * height, canvas.width, height), moment,
                        moment->collectives[at]);
        return;
    }
    int cast[RING_MOST];
    const int most = MIN(canvas.width / NARROWEST_BOX * 2, RING_MOST);
    const int count = canvas.height >= 8 + LOWEST_FIELD ? choose_cast(scene, most, cast) : 0;
    if (count > 0)
        draw_ring(canvas, moment, cast, count);
    else
        crowd_draw(canvas, moment);
}
