gomlir_runtime_test(SchedTests Harness.cpp ChannelTest.cpp CpuLimitTest.cpp SchedulerTest.cpp)
