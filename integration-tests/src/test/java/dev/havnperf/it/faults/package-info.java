/** The packaged jars on a bad day: crashes, full disks, crowds and long uptimes. */
package dev.havnperf.it.faults;
