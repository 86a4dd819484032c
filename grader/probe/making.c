#include "probe/making.h"

#include "probe/map.h"
#include "probe/operation.h"

static Operation making;
static uint64_t shape;

void making_share(int value)
{
    shape = map_mix(shape, (uint64_t)value + 1);
}

void making_begin(Comm *comm)
{
    operation_reset(&making, ROLE_COLLECTIVE, comm);
    making.digest = (uint16_t)shape;
    shape = 0;
    if (!probe.unmodelled)
        making.sequence = comm->collectives++;
    operation_record(&making, 0);
    writer_publish();
}

int making_finish(const Comm *parent, const MPI_Comm *made, int result)
{
    operation_finish(&making, NULL, result);
    if (making.record && result == MPI_SUCCESS && *made != MPI_COMM_NULL)
        comm_add(*made, parent, map_mix(map_mix(3, making.comm->identity), making.sequence));
    return call_leave(result);
}
