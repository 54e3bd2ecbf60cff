#include "base/machine.h"

#include <sys/stat.h>
#include <unistd.h>

#include "unit.h"

/* A name and its content, or NULL for a folder. */
typedef const char *const entry[2];

static cgroup_limits limits_in(entry *tree, int count) {
    char folder[] = "/tmp/puzzled-cgroup-XXXXXX";
    REQUIRE(mkdtemp(folder) && chdir(folder) == 0, "no folder");
    for (int i = 0; i < count; i++) {
        FILE *file = tree[i][1] ? fopen(tree[i][0], "w") : NULL;
        REQUIRE(file ? fputs(tree[i][1], file) >= 0 && fclose(file) == 0
                     : mkdir(tree[i][0], 0700) == 0,
                "%s", tree[i][0]);
    }
    cgroup_limits limits = read_cgroup_limits("membership", ".");
    while (count-- > 0) {
        (void)remove(tree[count][0]);
    }
    (void)remove(folder);
    return limits;
}

START_TEST(the_tightest_group_on_the_path_counts) {
    static entry tree[] = {
        {"membership", "0::/pod/app\n"},       {"pod", NULL},     {"pod/memory.max", "268435456\n"},
        {"pod/cpu.max", "max 100000\n"},       {"pod/app", NULL}, {"pod/app/memory.max", "max\n"},
        {"pod/app/cpu.max", "150000 100000\n"}};
    cgroup_limits limits = limits_in(tree, COUNT(tree));
    ck_assert_int_eq(limits.cpus, 2);
    ck_assert_int_eq(limits.memory_bytes, 268435456);
}
END_TEST

START_TEST(the_first_version_of_groups_is_read_too) {
    static entry tree[] = {{"membership", "4:memory:/docker/1\n3:cpu,cpuacct:/docker/1\n"},
                           {"memory", NULL},
                           {"memory/memory.limit_in_bytes", "1000\n"},
                           {"cpu,cpuacct", NULL},
                           {"cpu,cpuacct/cpu.cfs_quota_us", "-1\n"},
                           {"cpu,cpuacct/cpu.cfs_period_us", "100000\n"}};
    cgroup_limits limits = limits_in(tree, COUNT(tree));
    ck_assert_int_eq(limits.cpus, INT64_MAX);
    ck_assert_int_eq(limits.memory_bytes, 1000);
}
END_TEST

void add_machine_tests(TCase *tests) {
    tcase_add_test(tests, the_tightest_group_on_the_path_counts);
    tcase_add_test(tests, the_first_version_of_groups_is_read_too);
}
