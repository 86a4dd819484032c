// Datatypes on variables whose type no pointer shows. The argument chooses a mistake, or none.
#include <mpi.h>

#include <complex.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    int id;
    double place[2];
    enum { LIGHT, HEAVY } kind;
} Body;

static void share(void *data, int count, MPI_Datatype type) {
    MPI_Bcast(data, count, type, 0, MPI_COMM_WORLD);
}

static void share_bodies(MPI_Aint place, MPI_Datatype coordinate, MPI_Aint extent) {
    static Body bodies[2];
    MPI_Datatype loose, type;
    MPI_Type_create_struct(3, (int[]){1, 2, 1}, (MPI_Aint[]){0, place, offsetof(Body, kind)},
                           (MPI_Datatype[]){MPI_INT, coordinate, MPI_INT}, &loose);
    MPI_Type_create_resized(loose, 0, extent, &type);
    MPI_Type_commit(&type);
    MPI_Bcast(bodies, 2, type, 0, MPI_COMM_WORLD);
    MPI_Type_free(&type); MPI_Type_free(&loose);
}

static void share_rightly(void) {
    struct { double value; int index; } best[2] = {0};
    struct { unsigned flag : 1; union { int whole; float real; } either; } odd = {0};
    struct { long size; char room[32]; } message = {0};
    struct { float x, y, z; } point = {0};
    static max_align_t room[2];
    share(room, 8, MPI_INT);
    double complex waves[2] = {0};
    Body body = {0};
    share_bodies(offsetof(Body, place), MPI_DOUBLE, sizeof(Body));
    MPI_Bcast(best, 2, MPI_DOUBLE_INT, 0, MPI_COMM_WORLD);
    MPI_Bcast(&odd.either, 1, MPI_FLOAT, 0, MPI_COMM_WORLD);
    share(message.room, 4, MPI_DOUBLE);
    MPI_Bcast(&point, 3, MPI_FLOAT, 0, MPI_COMM_WORLD);
    MPI_Bcast(waves, 4, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    MPI_Bcast(&body, sizeof body, MPI_CHAR, 0, MPI_COMM_WORLD);
    { int twin[2] = {0}; share(twin, 2, MPI_INT); }
    { float twin[2] = {0}; share(twin, 2, MPI_FLOAT); }
}

int main(int count, char **arguments) {
    MPI_Init(&count, &arguments);
    const char *choice = arguments[1];
    double cube[2][2][2] = {0};
    struct { int ids[2]; double mass; } pair = {0};
    if (!strcmp(choice, "none")) share_rightly();
    if (!strcmp(choice, "padding")) share_bodies(sizeof(int), MPI_DOUBLE, sizeof(Body));
    if (!strcmp(choice, "member")) share_bodies(offsetof(Body, place), MPI_FLOAT, sizeof(Body));
    if (!strcmp(choice, "extent")) share_bodies(offsetof(Body, place), MPI_DOUBLE, sizeof(Body) - 4);
    if (!strcmp(choice, "cube")) share(cube[1], 4, MPI_LONG);
    if (!strcmp(choice, "overrun")) MPI_Bcast(pair.ids, 4, MPI_INT, 0, MPI_COMM_WORLD);
    return MPI_Finalize();
}
