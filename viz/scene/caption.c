#include "scene/caption.h"

static const char *name_of(const Moment *moment, Index call)
{
    return call_name(call_id(&moment->model->calls[call]));
}

static char *explain_stuck(const Moment *moment, const char *lead)
{
    const Timetable *timetable = moment->timetable;
    if (timetable->cycle_length > 1)
        return g_strdup_printf("%s: %s. Each rank waits for the next one, so none can ever go on.",
                               lead, narrate_cycle(timetable).text);
    int rank = 0;
    while (timetable->waits[rank].call == NONE)
        rank++;
    // The cause is at the end of the chain, which has no cycle of two or more.
    for (int on; (on = timetable->waits[rank].on) >= 0 && on != rank &&
                 timetable->waits[on].call != NONE && timetable->cycle_length == 0;)
        rank = on;
    if (timetable->cycle_length == 1)
        rank = timetable->cycle[0];
    const Wait *wait = &timetable->waits[rank];
    const Phrase why = wait->on == rank ? narrate("for itself")
                       : wait->on < 0   ? narrate("for something that no rank will do")
                                        : narrate("for rank %d, which has finished", wait->on);
    return g_strdup_printf("%s: rank %d waits in %s %s.", lead, rank, name_of(moment, wait->call),
                           why.text);
}

static char *explain_end(const Player *player, const Moment *moment, Tint *tint)
{
    const Recording *recording = moment->timetable->recording;
    const Finding *error = findings_first_error(recording->findings);
    *tint = TINT_BAD;
    const bool unsafe = error && error->class == CLASS_UNSAFE_BUFFERING;
    const bool what_if = player->timing == TIMING_UNBUFFERED;
    if (moment->timetable->waits && (what_if || unsafe || !error || error->class == CLASS_DEADLOCK))
        return explain_stuck(moment, what_if  ? "With no buffering it locks up"
                                     : unsafe ? "MPI did not buffer, so it locked up"
                                              : "Deadlock");
    if (unsafe && !what_if) {
        *tint = TINT_WARNING;
        return g_strdup("It finished, but only because MPI happened to buffer. "
                        "Press w to see the same run with no buffering.");
    }
    if (error)
        return g_strdup_printf("%s (press f): %s", finding_class_name(error->class),
                               error->message);
    if (recording->run->ending != ENDING_COMPLETE)
        return g_strdup("The run was stopped here.");
    *tint = TINT_GOOD;
    if (what_if)
        return g_strdup("With no buffering every rank still finishes. Press w to go back.");
    if (player->reels[1].recording)
        return g_strdup("Every rank has finished. Press o for the other way that it can go.");
    return g_strdup(recording->findings->len > 0
                        ? "Every rank has finished. Press f for the warning, or space to replay."
                        : "Every rank has finished. Press space to replay.");
}

static char *explain_collective(const Moment *moment)
{
    const Operation *operation = &moment->model->operations[moment->collectives[0]];
    const CallInfo *info = operation_info(operation);
    const bool deals = info->sends == BLOCKS_EACH;
    const int root = operation->peer;
    switch (info->flow) {
    case FLOW_FROM_ROOT:
        return g_strdup_printf(deals ? "Rank %d deals out its send buffer: one block to each rank "
                                       "in order, itself included."
                                     : "Every rank gets a copy of rank %d's buffer.",
                               root);
    case FLOW_TO_ROOT:
        return g_strdup_printf(info->reduces ? "Every rank's values are combined, element by "
                                               "element. Only rank %d gets the result."
                                             : "Rank %d collects one block from each rank, itself "
                                               "included, and keeps them in rank order.",
                               root);
    case FLOW_PREFIX:
        return g_strdup("Each rank gets its own values combined with those of all lower ranks.");
    case FLOW_EXCLUSIVE_PREFIX:
        return g_strdup("Each rank gets the values of all lower ranks combined, without its own.");
    case FLOW_NEIGHBORS:
        return g_strdup(deals ? "Each rank sends each of its neighbours a different block."
                              : "Each rank sends all of its neighbours the same block.");
    default:
        return g_strdup(
            info->reduces
                ? deals ? "Block j of every rank is combined, and rank j gets that result."
                        : "Every rank's values are combined, and every rank gets the result."
            : deals ? "Every rank sends each rank a different block: block j of rank i becomes "
                      "block i of rank j, so rows turn into columns."
                    : "Every rank gets a copy of every rank's block, in rank order.");
    }
}

static char *explain_message(const Moment *moment, const Message *message)
{
    const Operation *send = &moment->model->operations[message->send];
    const CallInfo *info = operation_info(send);
    const int from = message->from, to = message->to;
    if (message->phase == PHASE_HELD)
        return g_strdup_printf("Rank %d's %s cannot finish until rank %d starts a matching "
                               "receive: %s.",
                               from, info->name, to,
                               info->mode == MODE_SYNCHRONOUS ? "it is synchronous"
                                                              : "MPI is not buffering it");
    if (info->mode == MODE_BUFFERED)
        return g_strdup_printf("Rank %d's %s copied its message into the attached buffer, where it "
                               "takes its size plus MPI_BSEND_OVERHEAD until rank %d receives it.",
                               from, info->name, to);
    if (message->phase == PHASE_UNRECEIVED)
        return g_strdup_printf("MPI keeps a copy of rank %d's message until rank %d receives it. "
                               "The sender did not have to wait.",
                               from, to);
    if (message->handshake)
        return g_strdup_printf("Rank %d's receive has started, so rank %d's message can go. "
                               "The %s finishes when it arrives.",
                               to, from, info->name);
    if (info->mode == MODE_READY)
        return g_strdup_printf("Rank %d's %s goes without asking: it promises that rank %d's "
                               "receive is already posted.",
                               from, info->name, to);
    return g_strdup_printf("Rank %d sends %s to rank %d. MPI chose to buffer it, so the send can "
                           "finish before the message is received.",
                           from, narrate_bytes(send_bytes(moment->model, send)).text, to);
}

// A caption that changed with every message could not be read, so it stays with the oldest.
static const Message *telling_message(const Moment *moment)
{
    const Message *best = NULL;
    for (guint at = 0; at < moment->messages->len; at++) {
        const Message *message = &g_array_index(moment->messages, Message, at);
        const int flies = message->phase == PHASE_FLYING;
        const int best_flies = best && best->phase == PHASE_FLYING;
        if (!best || flies > best_flies ||
            (flies == best_flies && message->progress > best->progress))
            best = message;
    }
    return best;
}

static char *explain_ranks(const Moment *moment)
{
    int chosen = -1;
    for (int rank = moment->model->size - 1; rank >= 0; rank--) {
        const Occupation occupation = moment->ranks[rank].occupation;
        if ((moment->focus == PEER_ANY || moment->focus == rank) &&
            (occupation == OCCUPATION_WAITING ||
             (occupation == OCCUPATION_CALLING &&
              (chosen < 0 || moment->ranks[chosen].occupation != OCCUPATION_WAITING))))
            chosen = rank;
    }
    if (chosen < 0)
        return g_strdup(moment->focus == PEER_ANY ? "No rank is in an MPI call." : "");
    const RankMoment *state = &moment->ranks[chosen];
    const char *name = name_of(moment, state->call);
    if (state->occupation == OCCUPATION_WAITING)
        return g_strdup_printf("Rank %d cannot leave %s until %s does its part.", chosen, name,
                               state->on < 0 ? "another rank" : narrate_rank(state->on).text);
    if (call_id(&moment->model->calls[state->call]) == CALL_Barrier)
        return g_strdup("Every rank has reached MPI_Barrier, so now they can all go on.");
    const Phrase arguments = narrate_arguments(moment->model, state->call);
    const bool begins = call_table[call_id(&moment->model->calls[state->call])].kind == KIND_BEGIN;
    return g_strdup_printf("Rank %d calls %s%s%s.%s", chosen, name, *arguments.text ? ": " : "",
                           arguments.text, begins ? " It returns at once, with a request." : "");
}

char *caption_write(const Player *player, const Moment *moment, Tint *tint)
{
    const Finding *finding = player_cited(player);
    *tint = player->notice ? TINT_WARNING : TINT_PLAIN;
    if (player->notice)
        return g_strdup(player->notice);
    if (finding) {
        *tint = finding->severity == SEVERITY_ERROR ? TINT_BAD : TINT_WARNING;
        return g_strdup_printf("%s: %s", finding_class_name(finding->class), finding->message);
    }
    if (moment->over)
        return explain_end(player, moment, tint);
    if (moment->collective_count > 0)
        return explain_collective(moment);
    const Message *message = telling_message(moment);
    return message ? explain_message(moment, message) : explain_ranks(moment);
}
