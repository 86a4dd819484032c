#include "kit/driver.h"
#include "datatypes.h"

TASK(copy_column)
{
    const int rows = in_int("rows");
    copy_column(in_array(double, "matrix"), rank == 1 ? out_array(double, "values", rows) : NULL,
                rows, in_int("width"), in_int("column"), comm);
}

TASK(copy_triangle)
{
    copy_triangle(in_array(double, "matrix"), in_int("n"), comm);
}

TASK(copy_particles)
{
    const int n = rank < 2 ? in_int("n") : 0;
    int *id = in_array(int, "id"), *kind = in_array(int, "kind");
    Vector *position = (Vector *)in_array(double, "position");
    Vector *velocity = (Vector *)in_array(double, "velocity");
    double *scratch = in_array(double, "scratch");
    Particle *particles = rank < 2 ? malloc(n * sizeof *particles) : NULL;
    for (int index = 0; index < n; index++)
        particles[index] =
            (Particle){id[index], position[index], velocity[index], kind[index], scratch[index]};
    copy_particles(particles, in_int("n"), comm);
    for (int index = 0; index < n; index++) {
        id[index] = particles[index].id;
        position[index] = particles[index].position;
        velocity[index] = particles[index].velocity;
        kind[index] = (unsigned char)particles[index].kind;
        scratch[index] = particles[index].scratch;
    }
    free(particles);
}

TASK(deal_columns)
{
    const int rows = in_int("rows"), share = in_int("share");
    deal_columns(in_array(double, "matrix"), out_array(double, "columns", rows *share), rows, share,
                 in_int("root"), comm);
}
