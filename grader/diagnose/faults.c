// Mistakes that a rank saw for itself; the probe has already put them into words.
#include "diagnose/family.h"

static FaultGroup group_of(const FaultRecord *fault)
{
    if (fault->finding == CLASS_CRASH || (fault->head.flags & FAULT_LIBRARY))
        return FAULTS_ECHOES;
    if (fault->finding == CLASS_RESOURCE_LEAK)
        return FAULTS_LEAKS;
    return fault->finding == CLASS_REQUEST_LEAK || (fault->head.flags & FAULT_WARNING) ? FAULTS_LAST
                                                                                       : FAULTS_OWN;
}

static bool cite_site(const Diagnosis *diagnosis, Finding *finding, const Fault *fault, Site site,
                      CallId call)
{
    const Place *place = sources_place(diagnosis->evidence->sources, site);
    if (place)
        finding_add_site(finding, fault->rank, place->file, place->line, call_name(call),
                         fault->call);
    return place != NULL;
}

static Finding *describe(const Diagnosis *diagnosis, const Fault *fault)
{
    const FaultRecord *record = fault->record;
    g_autoptr(GString) message = g_string_new(record->text);
    g_string_replace(message, "@", phrase_line(diagnosis, record->related), 1);
    Finding *finding =
        finding_new((FindingClass)record->finding, "rank %d %s", fault->rank, message->str);
    finding->severity = record->head.flags & FAULT_WARNING ? SEVERITY_WARNING : SEVERITY_ERROR;
    const char *help = record->text + strlen(record->text) + 1;
    if (*help)
        finding_set_help(finding, "%s", help);

    int frame = 0;
    while (frame < FAULT_FRAMES &&
           !cite_site(diagnosis, finding, fault, record->frames[frame], record->head.call))
        frame++;
    cite_site(diagnosis, finding, fault, record->related, record->related_call);
    // What stops a rank in a helper says little without its callers.
    while ((record->head.flags & FAULT_FATAL) && ++frame < FAULT_FRAMES)
        cite_site(diagnosis, finding, fault, record->frames[frame], CALL_NONE);
    if (finding->sites->len == 0)
        finding_add_site(finding, fault->rank, NULL, 0, call_name(record->head.call), fault->call);
    return finding;
}

// Open MPI is given a bad argument if the program wants error codes, and may crash on it instead.
static const Fault *cause_of(const GArray *faults, guint index)
{
    const Fault *fault = &g_array_index(faults, Fault, index),
                *earlier = index > 0 ? fault - 1 : NULL;
    const bool refused =
        earlier && earlier->call == fault->call && (earlier->record->head.flags & FAULT_RETURNED);
    return refused && fault->record->finding == CLASS_CRASH && fault->record->head.call != CALL_NONE
               ? earlier
               : fault;
}

void diagnose_faults(Diagnosis *diagnosis, FaultGroup group)
{
    const GArray *faults = diagnosis->model->faults;
    for (guint index = 0; index < faults->len; index++) {
        const Fault *fault = &g_array_index(faults, Fault, index);
        if (group_of(fault->record) != group ||
            (fault->record->head.flags & (FAULT_HALTED | FAULT_RETURNED)))
            continue;
        diagnosis->doubts.writer |= fault->record->head.flags & FAULT_WRITER_UNKNOWN;
        diagnosis_add(diagnosis, describe(diagnosis, cause_of(faults, index)));
    }
}
