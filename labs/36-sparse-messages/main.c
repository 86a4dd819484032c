// The experiment: when does compressing pay? Once your functions pass, run it: make run N=2
#include "plot.h"
#include "sparse_messages.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <time.h>

// The study's data: 51 matrices of 364 x 13 x 3 doubles. Here a row is a line of 364.
enum {
    MATRICES = 51,
    ROWS = 13 * 3,
    COLUMNS = 364,
    CELLS = ROWS * COLUMNS,
    ALL_CELLS = MATRICES * CELLS,
    REPEATS = 5, // the best time counts, since a disturbance can only add
    POINTS = 14,
};

static const double zeros[POINTS] = {5, 10, 15, 20, 30, 40, 50, 60, 70, 80, 90, 95, 99, 99.45};
static const double raw_bytes = ALL_CELLS * sizeof(double);
static const double gigabit_latency = 50e-6, gigabit_bandwidth = 125e6;

static double data[ALL_CELLS], copy[ALL_CELLS];

typedef size_t Encoder(const double *row, int n, unsigned char *out);

typedef struct {
    double bytes, seconds; // to encode and decode all the matrices
} Coding;

// What was measured at one share of zeros.
typedef struct {
    Coding study, yours;
    double plain_seconds, your_seconds; // to move all the matrices to another rank
} Trial;

// Both ranks make the same data.
static void make_data(double percent)
{
    srand48(2008);
    for (int i = 0; i < ALL_CELLS; i++)
        data[i] = drand48() * 100 < percent ? 0 : 1 + drand48();
}

static void check_copy(void)
{
    if (memcmp((unsigned char *)data, (unsigned char *)copy, sizeof data) == 0)
        return;
    fprintf(stderr, "A matrix did not come back as it was. Pass `mpilab check` first.\n");
    MPI_Abort(MPI_COMM_WORLD, 1);
}

// The study's choice for a row: indexed if over a third of it is zeros, and otherwise raw.
static size_t encode_as_study(const double *row, int n, unsigned char *out)
{
    int kept = 0;
    for (int i = 0; i < n; i++)
        kept += row[i] != 0;
    out[0] = 3 * kept < 2 * n ? FORM_INDEXED : FORM_RAW;
    if (out[0] == FORM_INDEXED)
        return 1 + encode_indexed(row, n, out + 1);
    memcpy(out + 1, row, n * sizeof *row);
    return row_room(n);
}

static Coding time_coding(Encoder *encode)
{
    static unsigned char buffer[2 * CELLS * sizeof(double)];
    Coding coding = {0, INFINITY};
    memset(copy, 1, sizeof copy);
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        const clock_t start = clock(); // CPU time, which other programs hardly disturb
        coding.bytes = 0;
        for (int first = 0; first < ALL_CELLS; first += CELLS) {
            size_t written = 0, taken = 0;
            for (int row = 0; row < ROWS; row++)
                written += encode(data + first + row * COLUMNS, COLUMNS, buffer + written);
            for (int row = 0; row < ROWS; row++)
                taken += decode_row(buffer + taken, COLUMNS, copy + first + row * COLUMNS);
            coding.bytes += (double)written;
        }
        coding.seconds = fmin(coding.seconds, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    check_copy();
    return coding;
}

// Rank 1 answers before the next matrix is begun, as when a solver needs this one to go on.
static void transfer(int first, bool compressed, int rank, MPI_Comm pair)
{
    if (rank == 0) {
        if (compressed)
            send_matrix(data + first, ROWS, COLUMNS, 1, pair);
        else
            MPI_Send(data + first, CELLS, MPI_DOUBLE, 1, 0, pair);
        MPI_Recv(NULL, 0, MPI_BYTE, 1, 0, pair, MPI_STATUS_IGNORE);
    } else {
        if (compressed)
            receive_matrix(copy + first, ROWS, COLUMNS, 0, pair);
        else
            MPI_Recv(copy + first, CELLS, MPI_DOUBLE, 0, 0, pair, MPI_STATUS_IGNORE);
        MPI_Send(NULL, 0, MPI_BYTE, 0, 0, pair);
    }
}

static double time_transfer(bool compressed, int rank, MPI_Comm pair)
{
    double best[MATRICES], total = 0;
    memset(copy, 1, sizeof copy);
    for (int repeat = 0; repeat < REPEATS; repeat++)
        for (int matrix = 0; matrix < MATRICES; matrix++) {
            const double start = MPI_Wtime();
            transfer(matrix * CELLS, compressed, rank, pair);
            best[matrix] = fmin(repeat ? best[matrix] : INFINITY, MPI_Wtime() - start);
        }
    if (rank == 1)
        check_copy();
    for (int matrix = 0; matrix < MATRICES; matrix++)
        total += best[matrix];
    return total;
}

static Trial run_trial(double percent, int rank, MPI_Comm pair)
{
    Trial trial = {0};
    make_data(percent);
    if (rank == 0) {
        trial.study = time_coding(encode_as_study);
        trial.yours = time_coding(encode_row);
    }
    trial.plain_seconds = time_transfer(false, rank, pair);
    trial.your_seconds = time_transfer(true, rank, pair);
    return trial;
}

// Each gain is the percentage of the plain transfer's time that is saved.
static double predict_gain(Coding coding)
{
    const double waiting = 2 * MATRICES * gigabit_latency;
    return 100 * (1 - (waiting + coding.bytes / gigabit_bandwidth + coding.seconds) /
                          (waiting + raw_bytes / gigabit_bandwidth));
}

// The lesson's formulas. `overhead` is c times B.
static double indexed_formula(double percent, double overhead)
{
    return 100 * (1 - 1.5 * (1 - percent / 100) - overhead);
}

static double bitmap_formula(double percent, double overhead)
{
    return percent - 100 * (1.0 / 64 + overhead);
}

// Where the gain turns positive for good, between two points of the sweep.
static void print_summary(const char *name, int curve, const double *gain, bool unicode)
{
    int losing = POINTS - 1;
    while (losing >= 0 && gain[losing] > 0)
        losing--;
    printf("  %s %-26s %4.0f%% at 99.45%% zeros; ", plot_mark(curve, unicode), name,
           gain[POINTS - 1]);
    if (losing == POINTS - 1)
        printf("never breaks even\n");
    else if (losing < 0)
        printf("breaks even below %g%%\n", zeros[0]);
    else
        printf("breaks even at %.0f%%\n", zeros[losing] + (zeros[losing + 1] - zeros[losing]) *
                                                              gain[losing] /
                                                              (gain[losing] - gain[losing + 1]));
}

static void print_plot(const char *title, const char *const names[], double gains[][POINTS],
                       int count)
{
    const bool unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    Curve curves[4];
    for (int curve = 0; curve < count; curve++)
        curves[curve] = (Curve){POINTS, zeros, gains[curve]};
    printf("\n");
    plot_print(&(Plot){title, curves, count, 100, 78, unicode}, 1, stdout);
    for (int curve = 0; curve < count; curve++)
        print_summary(names[curve], curve, gains[curve], unicode);
}

static void report(const Trial trials[POINTS])
{
    double gigabit[4][POINTS], here[2][POINTS], bandwidth = 0;
    for (int point = 0; point < POINTS; point++)
        bandwidth = fmax(bandwidth, raw_bytes / trials[point].plain_seconds);
    printf("                   coding cost c, ns a byte   gain at gigabit    gain here\n"
           "   zeros   bytes          (measured)            (predicted)      (measured)\n"
           "            sent        study    yours         study   yours        yours\n");
    for (int point = 0; point < POINTS; point++) {
        const Trial *trial = &trials[point];
        const double c = trial->yours.seconds / raw_bytes,
                     study_c = trial->study.seconds / raw_bytes;
        gigabit[0][point] = predict_gain(trial->yours);
        gigabit[1][point] = predict_gain(trial->study);
        gigabit[2][point] = bitmap_formula(zeros[point], c * gigabit_bandwidth);
        gigabit[3][point] = indexed_formula(zeros[point], study_c * gigabit_bandwidth);
        here[0][point] = 100 * (1 - trial->your_seconds / trial->plain_seconds);
        here[1][point] = bitmap_formula(zeros[point], c * bandwidth);
        printf("%7.2f%% %6.1f%% %12.2f %8.2f %12.1f%% %6.1f%% %11.1f%%\n", zeros[point],
               100 * trial->yours.bytes / raw_bytes, study_c * 1e9, c * 1e9, gigabit[1][point],
               gigabit[0][point], here[0][point]);
    }
    print_plot("gain (%) against zeros (%): gigabit Ethernet, predicted",
               (const char *[]){"your three forms", "the study's two forms", "formula for a bitmap",
                                "formula for indices"},
               gigabit, 4);
    print_plot("gain (%) against zeros (%): between these two ranks, measured",
               (const char *[]){"your three forms", "formula for a bitmap"}, here, 2);
    printf("\nA * marks points that coincide. Plain sends between these ranks reached\n"
           "%.0f MB/s. On one machine, that is through shared memory.\n"
           "The formulas leave out latency.\n",
           bandwidth / 1e6);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    setlocale(LC_CTYPE, "");
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size == 2) {
        Trial trials[POINTS];
        for (int point = 0; point < POINTS; point++)
            trials[point] = run_trial(zeros[point], rank, MPI_COMM_WORLD);
        if (rank == 0)
            report(trials);
    } else if (rank == 0) {
        printf("The experiment needs exactly two ranks: make run N=2\n");
    }
    MPI_Finalize();
    return 0;
}
