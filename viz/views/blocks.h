// Where the parts of a collective's picture go, and what its blocks say.
#pragma once

#include "model/collective.h"
#include "views/stage.h"

enum {
    HEADING_ROWS = 4,
    NAME_WIDTH = 9,
    MOST_SHOWN = 32,
    HIDDEN = -1,
};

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

// Fills in everything from `rows` on.
void blocks_lay_out(Picture *picture);

int blocks_member(const Picture *picture, Index operation); // its rank in the communicator
int blocks_place(const Axis *axis, int number);             // or HIDDEN

// The program's own values if they were recorded; otherwise a letter for the sender and a number
// for the slot, as in the standard's figures. With `most` at 0 it is one value and no "…".
Phrase blocks_label(const Picture *picture, const Transfer *transfer, bool received, int most);
