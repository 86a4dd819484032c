#include "inspect/coverage.h"

#include "trace/live.h"

// Outside the table, but they make no handle that the probe follows, and involve no other rank.
static const char *const harmless[] = {"MPI_*_c2f",
                                       "MPI_*_f2c",
                                       "MPI_Add_error_*",
                                       "MPI_Aint_*",
                                       "MPI_Alloc_mem",
                                       "MPI_Free_mem",
                                       "MPI_Cart_map",
                                       "MPI_Comm_call_errhandler",
                                       "MPI_Comm_create_errhandler",
                                       "MPI_Comm_get_info",
                                       "MPI_Comm_get_parent",
                                       "MPI_Errhandler_free",
                                       "MPI_Error_*",
                                       "MPI_Get_elements_x",
                                       "MPI_Get_*version",
                                       "MPI_Graph_get",
                                       "MPI_Graph_map",
                                       "MPI_Graphdims_get",
                                       "MPI_Info_*",
                                       "MPI_Is_thread_main",
                                       "MPI_Op_commutative",
                                       "MPI_*ack_external*",
                                       "MPI_Pcontrol",
                                       "MPI_Query_thread",
                                       "MPI_Status_*",
                                       "MPI_Type_get_e*",
                                       "MPI_Type_get_true_extent*",
                                       "MPI_Type_?et_name",
                                       "MPI_Type_match_size",
                                       "MPI_Type_size_x",
                                       NULL};
// Ways to MPI that the probe does not see. Only in a lab are they surely meant as such.
static const char *const detours[] = {"dlsym",  "dlvsym", "dlopen", "dlmopen",
                                      "ompi_*", "mca_*",  "PMIx_*", NULL};
static const char *const threads[] = {"pthread_create", "thrd_create", "GOMP_*", "__kmpc_*", NULL};
static const char *const clocks[] = {"MPI_Wtime",    "clock*",    "gettimeofday",  "time", "times",
                                     "timespec_get", "getrusage", "omp_get_wtime", NULL};
static const char *const outside_acts[] = {
    "system",     "popen",           "exec*",     "posix_spawn*", "connect",
    "MPI_File_*", "MPI_Comm_spawn*", "openat*",   "open64",       "fopen64",
    "creat64",    "truncate*",       "renameat*", "unlinkat",     NULL};
static const char *const plain_libraries[] = {"-lm",   "-lpthread", "-lrt", "-ldl",
                                              "-lmpi", "-lgomp",    "-lz",  NULL};

static const struct {
    const char *const patterns[8];
    const char *name;
} features[] = {
    {{"MPI_Win_*", "MPI_Put", "MPI_Get", "MPI_*ccumulate", "MPI_R??t", "MPI_Fetch_and_op",
      "MPI_Compare_and_swap"},
     "one-sided calls"},
    {{"MPI_File_*"}, "MPI-IO"},
    {{"MPI_Comm_spawn*", "MPI_Comm_disconnect"}, "spawned processes"},
    {{"MPI_Intercomm_*", "MPI_Comm_remote_*"}, "intercommunicators"},
};

static bool matches(const char *const *patterns, const char *name)
{
    while (*patterns && !g_pattern_match_simple(*patterns, name))
        patterns++;
    return *patterns != NULL;
}

static bool is_mpi(const char *name)
{
    return g_str_has_prefix(name, "MPI_") || g_str_has_prefix(name, "MPIX_");
}

static void add_unchecked(GPtrArray *unchecked, const char *name)
{
    for (size_t index = 0; index < G_N_ELEMENTS(features); index++)
        if (matches(features[index].patterns, name))
            name = features[index].name;
    if (!g_ptr_array_find(unchecked, name, NULL))
        g_ptr_array_add(unchecked, (void *)name);
}

Coverage coverage_assess(const Program *program, const BuildRequest *request)
{
    Coverage coverage = {.plan_flags = request->kind == PROGRAM_EXECUTABLE ? PLAN_LAYOUTS : 0};
    g_autoptr(GPtrArray) unchecked = g_ptr_array_new();
    for (guint index = 0; index < program->imports->len; index++) {
        const char *name = program->imports->pdata[index];
        if (is_mpi(name) && call_find(name) == CALL_NONE && !matches(harmless, name))
            add_unchecked(unchecked, name);
        if ((name[0] == 'P' && is_mpi(name + 1)) ||
            (program->kind == PROGRAM_HOSTED && matches(detours, name)))
            coverage.plan_flags |= PLAN_BLIND;
        if (matches(threads, name))
            coverage.plan_flags |= PLAN_THREADS;
        coverage.acts_outside |= matches(outside_acts, name);
        coverage.reads_clock |= matches(clocks, name);
    }
    for (guint index = 0; index < program->exports->len; index++)
        if (call_find(program->exports->pdata[index]) != CALL_NONE)
            coverage.plan_flags |= PLAN_BLIND;
    // Another library may make handles with calls that the program itself never names.
    bool foreign = false;
    for (const char *const *flag = request->libraries; flag && *flag; flag++)
        foreign |= g_str_has_prefix(*flag, "-l") && !matches(plain_libraries, *flag);
    coverage.acts_outside |= foreign;
    if (foreign || unchecked->len > 0)
        coverage.plan_flags |= PLAN_OPEN;

    g_ptr_array_add(unchecked, NULL);
    g_autofree char *names = g_strjoinv(", ", (char **)unchecked->pdata);
    if (coverage.plan_flags & PLAN_BLIND)
        coverage.note = g_strdup("not checked: anything but crashes, because the program calls "
                                 "PMPI_ functions or defines MPI_ functions of its own");
    else if (coverage.plan_flags & PLAN_OPEN)
        coverage.note = g_strdup_printf("not checked: %s; and so also leaks, ready sends, attached "
                                        "buffers and races",
                                        *names ? names : "what the other libraries do");
    else if (coverage.acts_outside && request->kind == PROGRAM_EXECUTABLE)
        coverage.note = g_strdup("not checked: races, because running this program again could "
                                 "repeat what it does to other programs or files");
    return coverage;
}
