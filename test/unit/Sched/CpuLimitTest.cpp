#include "runtime/OS/CpuLimit.h"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

namespace rt::test {
namespace {

/// Lays out a hierarchy of groups in a temporary folder.
class CpuLimitTest : public testing::Test {
protected:
  void TearDown() override { std::filesystem::remove_all(root); }

  void write(const std::string &name, const std::string &text) const {
    const std::filesystem::path path = root + name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << text;
  }

  /// A line of mountinfo.
  std::string mount(const std::string &group, const std::string &folder,
                    const std::string &type, const std::string &options) const {
    return "30 20 0:26 " + group + " " + root + folder + " rw shared:4 - " +
           type + " none " + options + "\n";
  }

  void locate(const std::string &groups, const std::string &mounts) {
    write("/groups", groups);
    write("/mounts", mounts);
    limit.locate((root + "/groups").c_str(), (root + "/mounts").c_str());
  }

  const std::string root =
      testing::TempDir() + "cpu-limit-" + std::to_string(getpid());
  CpuLimit limit;
};

TEST_F(CpuLimitTest, FollowsTheUnifiedHierarchyAndRoundsUp) {
  locate("0::/pods/a\n", mount("/", "/v2", "cgroup2", "rw"));
  EXPECT_EQ(limit.read(), CpuLimit::unlimited);
  write("/v2/pods/a/cpu.max", "250000 100000\n");
  EXPECT_EQ(limit.read(), 3);
  write("/v2/pods/a/cpu.max", "400000 100000\n");
  EXPECT_EQ(limit.read(), 4);
  write("/v2/pods/a/cpu.max", "max 100000\n");
  EXPECT_EQ(limit.read(), CpuLimit::unlimited);
}

TEST_F(CpuLimitTest, PrefersTheOlderHierarchyThatHasTheController) {
  locate("3:cpuset:/x\n2:cpuacct,cpu:/a\n0::/a\n",
         mount("/", "/v2", "cgroup2", "rw") +
             mount("/", "/set", "cgroup", "rw,cpuset") +
             mount("/", "/v1", "cgroup", "rw,cpu,cpuacct"));
  write("/v2/a/cpu.max", "900000 100000\n");
  write("/v1/a/cpu.cfs_period_us", "50000\n");
  write("/v1/a/cpu.cfs_quota_us", "250000\n");
  EXPECT_EQ(limit.read(), 5);
  write("/v1/a/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(limit.read(), CpuLimit::unlimited);
}

TEST_F(CpuLimitTest, FindsAMountOfPartOfTheHierarchy) {
  locate("0::/pods/a b/c\n",
         mount("/", "/overlay", "overlay", std::string(50000, 'x')) +
             mount("/pods/a", "/other", "cgroup2", "rw") +
             mount("/pods/a\\040b", "/my\\040own", "cgroup2", "rw"));
  write("/my own/c/cpu.max", "600000 100000\n");
  EXPECT_EQ(limit.read(), 6);
}

TEST_F(CpuLimitTest, IgnoresAGroupOutsideTheNamespace) {
  locate("0::/../a\n", mount("/", "/v2", "cgroup2", "rw"));
  write("/v2/cpu.max", "300000 100000\n");
  write("/a/cpu.max", "300000 100000\n");
  EXPECT_EQ(limit.read(), CpuLimit::unlimited);
}

TEST_F(CpuLimitTest, KnowsNothingWithoutADescriptor) {
  locate("0::/\n", mount("/", "/v2", "cgroup2", "rw"));
  write("/v2/cpu.max", "300000 100000\n");
  rlimit old = {};
  getrlimit(RLIMIT_NOFILE, &old);
  const rlimit none = {0, old.rlim_max};
  setrlimit(RLIMIT_NOFILE, &none);
  const std::optional<int64_t> cores = limit.read();
  setrlimit(RLIMIT_NOFILE, &old);
  EXPECT_EQ(cores, std::nullopt);
  EXPECT_EQ(limit.read(), 3);
}

} // namespace
} // namespace rt::test
