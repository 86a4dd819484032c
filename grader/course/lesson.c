#include "course/lesson.h"

#include <cmark-gfm.h>

GPtrArray *lesson_examples(const char *markdown)
{
    GPtrArray *examples = g_ptr_array_new_with_free_func(g_free);
    cmark_node *document = cmark_parse_document(markdown, strlen(markdown), CMARK_OPT_DEFAULT);
    cmark_iter *walk = cmark_iter_new(document);
    while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
        cmark_node *node = cmark_iter_get_node(walk);
        if (g_strcmp0(cmark_node_get_fence_info(node), "c") == 0 &&
            strstr(cmark_node_get_literal(node), "int main("))
            g_ptr_array_add(examples, g_strdup(cmark_node_get_literal(node)));
    }
    cmark_iter_free(walk);
    cmark_node_free(document);
    return examples;
}
