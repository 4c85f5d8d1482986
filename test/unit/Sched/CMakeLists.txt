# The runtime has a main too, so GoogleTest's comes first.
gomlir_unit_test(SchedTests Harness.cpp ChannelTest.cpp SchedulerTest.cpp LINK GTest::gmock_main gort-host)
