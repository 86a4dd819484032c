#include "kit/plot.h"
#include "tests/cli_fixture.h"

CLI_SUITE(scale);

static double figure(const json_t *report, size_t series, size_t run, const char *name)
{
    const json_t *runs =
        json_object_get(json_array_get(json_object_get(report, "series"), series), "runs");
    const json_t *number = json_object_get(json_array_get(runs, run), name);
    cr_assert(json_is_number(number), "series %zu, run %zu has no %s", series, run, name);
    return json_number_value(number);
}

Test(scale, a_tree_beats_a_flat_sum)
{
    const char *text = MPILAB(0, "scale", "tree-sum", "--solution", "--ranks", "1,3,16", "--ascii",
                              "--json", "out.json");
    assert_holds(text, "predicted speed-up");
    cr_assert(g_str_is_ascii(text));
    json_auto_t *report = json_load_file("out.json", 0, NULL);
    cr_assert_eq(figure(report, 0, 2, "rounds"), 15);
    cr_assert_eq(figure(report, 1, 2, "rounds"), 4);
    cr_assert_eq(figure(report, 1, 2, "bytes"), 15 * 8000);
    cr_assert_float_eq(figure(report, 1, 2, "predicted_seconds"), 4 * (50e-6 + 8000 / 125e6), 1e-9);
    cr_assert_float_eq(figure(report, 1, 2, "predicted_speed_up"), 15 / 4.0, 1e-6);
}

Test(scale, a_labs_work_gives_its_speed_up)
{
    MPILAB(0, "scale", "trapezoid", "--solution", "--task", "send", "--ranks", "4", "--set",
           "n=4000", "--latency", "1e-5", "--bandwidth", "1e18", "--json", "out.json");
    json_auto_t *report = json_load_file("out.json", 0, NULL);
    cr_assert_float_eq(figure(report, 0, 0, "predicted_speed_up"), 40e-6 / (10e-6 + 3e-5), 1e-6);
}

static const char program[] =
    "#include <mpi.h>\n#include <stdlib.h>\n#include \"work.h\"\n"
    "int main(int argc, char **argv) {\n"
    "    int size, n = atoi(argv[1]);\n"
    "    MPI_Init(&argc, &argv);\n"
    "    MPI_Comm_size(MPI_COMM_WORLD, &size);\n"
    "    lab_work(n / size);\n"
    "    MPI_Bcast(&n, 1, MPI_INT, size < MOST ? 0 : size, MPI_COMM_WORLD);\n"
    "    return MPI_Finalize();\n}\n";

Test(scale, a_program_is_scaled_until_its_first_error)
{
    cli_write("pi.c", program);
    cli_write("work.h", cli_read(cli_tree_path("labs/kit/work.h")));
    const char *text = MPILAB(1, "scale", "pi.c", "-DMOST=3", "--ranks", "1,2,3,4", "--network",
                              "wifi", "--json", "out.json", "--", "8000");
    assert_holds(text, "Stopped on 3 ranks");
    assert_holds(text, "pi.c:9: error: invalid-argument");
    json_auto_t *report = json_load_file("out.json", 0, NULL);
    cr_assert_float_eq(figure(report, 0, 1, "predicted_speed_up"), 8 / (4.0 + 2), 1e-3);
    assert_holds(MPILAB(0, "scale", "pi.c", "-DMOST=3", "--ranks", "2", "--", "0"), "lab_work");
}

Test(scale, bad_requests_are_refused)
{
    assert_holds(MPILAB(2, "scale", "27", "--ranks", "4,2"), "rising numbers");
    assert_holds(MPILAB(2, "scale", "27", "--network", "pigeon"), "choose from wifi");
    assert_holds(MPILAB(2, "scale", "27", "--bandwidth", "0"), "--bandwidth");
    assert_holds(MPILAB(2, "scale", "27", "--solution", "--task", "sum"), "no task `sum`");
    assert_holds(MPILAB(2, "scale", "27", "--solution", "--set", "m=3"), "cannot set `m=3`");
    assert_holds(MPILAB(2, "scale", "22", "--solution", "--set", "piece=0"), "from 1 to");
    assert_holds(MPILAB(2, "scale", "deadlock", "--solution"), "no problem that is meant for");
    cli_write("a.c", "mine");
    assert_holds(MPILAB(2, "scale", "a.c", "--json", "a.c"), "overwrite");
}

Test(plot, points_fall_on_their_labels_and_shared_ones_show)
{
    const double x[] = {0, 2, 4}, rising[] = {-20, NAN, 80}, level[] = {80, 80, 80};
    const Curve curves[] = {{3, x, rising}, {3, x, level}};
    g_autofree char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    plot_print(&(Plot){"gain", curves, 2, 4, 22, false}, 1, stream);
    fclose(stream);
    assert_holds(text, "    80|#.....#.....*\n");
    assert_holds(text, "     0|-------------\n      |\n   -20|o\n");
    assert_holds(text, "       0  1  2  3  4\n");
}
