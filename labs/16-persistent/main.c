// A small program for trying your functions by hand: make run N=4
#include "heat.h"
#include "persistent.h"

#include <stdio.h>

enum {
    STEPS = 10,
    ROWS = 2,
    WIDTH = 3
};

static double even[(ROWS + 2) * WIDTH], odd[(ROWS + 2) * WIDTH], *plates[] = {even, odd};

static double thermometer(void)
{
    static double degrees = 20;
    return degrees += 0.5;
}

static void advance(int step)
{
    heat_plate_step(plates[step % 2], plates[(step + 1) % 2], ROWS, WIDTH);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    double readings[STEPS] = {0};
    if (size > 1)
        log_readings(readings, STEPS, thermometer, MPI_COMM_WORLD);
    if (rank == 0)
        printf("readings from %g to %g\n", readings[0], readings[STEPS - 1]);

    // All the heat begins in one cell of rank 0.
    double rod[4] = {0};
    rod[2] = even[ROWS * WIDTH] = rank == 0 ? 1000 : 0;
    heat_rod(rod, 2, STEPS, MPI_COMM_WORLD);
    heat_plate(plates, ROWS, WIDTH, STEPS, advance, MPI_COMM_WORLD);
    printf("rank %d: rod %.2f %.2f, corner of plate %.2f\n", rank, rod[1], rod[2],
           plates[STEPS % 2][WIDTH]);

    MPI_Finalize();
    return 0;
}
