# yaml-language-server: $schema=../schemas/mapping.schema.json
format: 1
component: node-exporter
newest: "1.12.1"
version_metric: {metric: node_exporter_build_info, label: version}

changes:
  - rename: {node_memory_*: node_memory_*_bytes}
    each:
      [Active, Active_anon, Active_file, AnonHugePages, AnonPages, Bounce, Buffers, Cached, CommitLimit,
       Committed_AS, DirectMap2M, DirectMap4k, Dirty, HardwareCorrupted, Hugepagesize, Inactive,
       Inactive_anon, Inactive_file, KernelStack, Mapped, MemFree, MemTotal, Mlocked, NFS_Unstable,
       PageTables, SReclaimable, SUnreclaim, Shmem, Slab, SwapCached, SwapFree, SwapTotal, Unevictable,
       VmallocChunk, VmallocTotal, VmallocUsed, Writeback, WritebackTmp]
    since: "0.16.0"
    gone_in: "0.16.0"
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/fixtures/e2e-output.txt

  - rename:
      node_bcache_cache_read_races: node_bcache_cache_read_races_total
      node_buddyinfo_count: node_buddyinfo_blocks
      node_context_switches: node_context_switches_total
      node_disk_bytes_read: node_disk_read_bytes_total
      node_disk_bytes_written: node_disk_written_bytes_total
      node_disk_reads_completed: node_disk_reads_completed_total
      node_disk_reads_merged: node_disk_reads_merged_total
      node_disk_writes_completed: node_disk_writes_completed_total
      node_disk_writes_merged: node_disk_writes_merged_total
      node_infiniband_port_data_received_bytes: node_infiniband_port_data_received_bytes_total
      node_infiniband_port_data_transmitted_bytes: node_infiniband_port_data_transmitted_bytes_total
      node_network_receive_bytes: node_network_receive_bytes_total
      node_network_receive_compressed: node_network_receive_compressed_total
      node_network_receive_drop: node_network_receive_drop_total
      node_network_receive_errs: node_network_receive_errs_total
      node_network_receive_fifo: node_network_receive_fifo_total
      node_network_receive_frame: node_network_receive_frame_total
      node_network_receive_multicast: node_network_receive_multicast_total
      node_network_receive_packets: node_network_receive_packets_total
      node_network_transmit_bytes: node_network_transmit_bytes_total
      node_network_transmit_drop: node_network_transmit_drop_total
      node_network_transmit_errs: node_network_transmit_errs_total
      node_network_transmit_fifo: node_network_transmit_fifo_total
      node_network_transmit_packets: node_network_transmit_packets_total
      node_nfs_net_reads: node_nfs_packets_total
      node_nfs_rpc_authentication_refreshes: node_nfs_rpc_authentication_refreshes_total
      node_nfs_rpc_operations: node_nfs_rpcs_total
      node_nfs_rpc_retransmissions: node_nfs_rpc_retransmissions_total
      node_textfile_mtime: node_textfile_mtime_seconds
    since: "0.16.0"
    gone_in: "0.16.0"
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/fixtures/e2e-output.txt

  - rename:
      node_boot_time: node_boot_time_seconds
      node_forks: node_forks_total
      node_intr: node_intr_total
    since: "0.16.0"
    gone_in: "0.16.0"
    doubt: the name is generic enough that another exporter may emit it
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/fixtures/e2e-output.txt

  - rename: {node_memory_*: node_memory_*_bytes}
    each: [MemAvailable, CmaFree, CmaTotal, DirectMap1G, ShmemHugePages, ShmemPmdMapped]
    since: "0.16.0"
    gone_in: "0.16.0"
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/meminfo_linux.go

  - rename:
      node_disk_io_time_ms: node_disk_io_time_seconds_total
      node_disk_io_time_weighted: node_disk_io_time_weighted_seconds_total
      node_disk_read_time_ms: node_disk_read_time_seconds_total
      node_disk_write_time_ms: node_disk_write_time_seconds_total
    scale: 0.001
    since: "0.16.0"
    gone_in: "0.16.0"
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/fixtures/e2e-output.txt

  - rename:
      node_disk_sectors_read: node_disk_read_bytes_total
      node_disk_sectors_written: node_disk_written_bytes_total
    scale: 512
    since: "0.16.0"
    gone_in: "0.16.0"
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/fixtures/e2e-output.txt

  - rename:
      node_network_transmit_frame: node_network_transmit_colls_total
    since: "0.16.0"
    gone_in: "0.16.0"
    doubt: on Linux the old name was wrong and counted collisions, which may not be what the query meant
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/netdev_linux.go

  - rename:
      node_network_transmit_compressed: node_network_transmit_carrier_total
    since: "0.16.0"
    gone_in: "0.16.0"
    doubt: >-
      on Linux the old name was wrong and counted carrier errors, which may not be what the query meant
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/netdev_linux.go

  - rename:
      node_network_transmit_multicast: node_network_transmit_compressed_total
    since: "0.16.0"
    gone_in: "0.16.0"
    doubt: >-
      on Linux the old name was wrong and counted compressed packets, which may not be what the query
      meant
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/netdev_linux.go

  - rename:
      node_cpu: node_cpu_seconds_total
    since: "0.16.0"
    gone_in: "0.16.0"
    doubt: >-
      the `cpu` values change, the guest modes move to another metric, and other exporters may use so
      short a name
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/fixtures/e2e-output.txt

  - metrics:
      - node_cpu
      - node_cpu_frequency_hertz
      - node_cpu_frequency_min_hertz
      - node_cpu_frequency_max_hertz
    label_values:
      cpu: {pattern: "cpu[0-9]+"}
    gone_in: "0.16.0"
    advice: >-
      Write the number alone: cpu="0" for cpu="cpu0".
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/fixtures/e2e-output.txt

  - metrics: [node_cpu]
    label_values:
      mode: {gone: [guest, guest_nice]}
    gone_in: "0.16.0"
    advice: Guest time is in node_cpu_guest_seconds_total, with the modes "user" and "nice".
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/fixtures/e2e-output.txt

  - metrics: [node_cpu_core_throttles_total]
    remove_labels: [cpu]
    gone_in: "0.16.0"
    advice: >-
      Use `core` and `package`: there is one series for each physical core.
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/fixtures/e2e-output.txt

  - metrics: [node_cpu_package_throttles_total]
    remove_labels: [node]
    gone_in: "0.16.0"
    advice: >-
      Use `package`: there is one series for each physical package.
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/fixtures/e2e-output.txt

  - rename:
      node_interrupts: node_interrupts_total
    rename_labels: {CPU: cpu}
    since: "0.16.0"
    gone_in: "0.16.0"
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/fixtures/e2e-output.txt

  - rename:
      node_nfs_net_connections: node_nfs_connections_total
    remove_labels: [protocol]
    since: "0.16.0"
    gone_in: "0.16.0"
    doubt: the successor has no `protocol` label
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/fixtures/e2e-output.txt

  - rename:
      node_nfs_procedures: node_nfs_requests_total
    rename_labels: {procedure: method, version: proto}
    label_values:
      procedure: {pattern: "[a-z].*"}
    since: "0.16.0"
    gone_in: "0.16.0"
    doubt: the names of the procedures change to CamelCase
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/fixtures/e2e-output.txt

  - remove:
      - node_megacli_adapter_disk_presence
      - node_megacli_drive_count
      - node_megacli_drive_temperature_celsius
    gone_in: "0.16.0"
    advice: The megacli collector is gone. Feed RAID state through the textfile collector.
    source: https://github.com/prometheus/node_exporter/blob/v0.15.2/collector/megacli.go

  - rename:
      node_filesystem_size: node_filesystem_size_bytes
      node_filesystem_free: node_filesystem_free_bytes
      node_filesystem_avail: node_filesystem_avail_bytes
    since: "0.16.0"
    gone_in: "0.16.0"
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/filesystem_common.go

  - rename:
      node_time: node_time_seconds
    since: "0.16.0"
    gone_in: "0.16.0"
    doubt: the name is generic enough that another exporter may emit it
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/time.go

  - rename:
      node_timex_pps_calibration_count: node_timex_pps_calibration_total
      node_timex_pps_error_count: node_timex_pps_error_total
      node_timex_pps_jitter_count: node_timex_pps_jitter_total
      node_timex_pps_stability_exceeded_count: node_timex_pps_stability_exceeded_total
      node_timex_tai_offset: node_timex_tai_offset_seconds
    since: "0.16.0"
    gone_in: "0.16.0"
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/timex.go

  - rename:
      node_timex_pps_frequency: node_timex_pps_frequency_hertz
      node_timex_pps_stability: node_timex_pps_stability_hertz
    scale: 1.52587890625e-11
    since: "0.16.0"
    gone_in: "0.16.0"
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/timex.go

  - replace:
      node_timex_frequency_adjustment: node_timex_frequency_adjustment_ratio
    since: "0.16.0"
    gone_in: "0.16.0"
    advice: >-
      The successor is a ratio around 1. The old value is (node_timex_frequency_adjustment_ratio - 1) *
      65536000000.
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/timex.go

  - metrics: [node_netstat_*]
    each:
      [Icmp6_InCsumErrors, Icmp6_InDestUnreachs, Icmp6_InEchoReplies, Icmp6_InEchos,
       Icmp6_InGroupMembQueries, Icmp6_InGroupMembReductions, Icmp6_InGroupMembResponses,
       Icmp6_InMLDv2Reports, Icmp6_InNeighborAdvertisements, Icmp6_InNeighborSolicits,
       Icmp6_InParmProblems, Icmp6_InPktTooBigs, Icmp6_InRedirects, Icmp6_InRouterAdvertisements,
       Icmp6_InRouterSolicits, Icmp6_InTimeExcds, Icmp6_OutDestUnreachs, Icmp6_OutEchoReplies,
       Icmp6_OutEchos, Icmp6_OutErrors, Icmp6_OutGroupMembQueries, Icmp6_OutGroupMembReductions,
       Icmp6_OutGroupMembResponses, Icmp6_OutMLDv2Reports, Icmp6_OutNeighborAdvertisements,
       Icmp6_OutNeighborSolicits, Icmp6_OutParmProblems, Icmp6_OutPktTooBigs, Icmp6_OutRedirects,
       Icmp6_OutRouterAdvertisements, Icmp6_OutRouterSolicits, Icmp6_OutTimeExcds, Icmp6_OutType133,
       Icmp6_OutType135, Icmp6_OutType143, IcmpMsg_InType3, IcmpMsg_OutType3, Icmp_InAddrMaskReps,
       Icmp_InAddrMasks, Icmp_InCsumErrors, Icmp_InDestUnreachs, Icmp_InEchoReps, Icmp_InEchos,
       Icmp_InParmProbs, Icmp_InRedirects, Icmp_InSrcQuenchs, Icmp_InTimeExcds, Icmp_InTimestampReps,
       Icmp_InTimestamps, Icmp_OutAddrMaskReps, Icmp_OutAddrMasks, Icmp_OutDestUnreachs,
       Icmp_OutEchoReps, Icmp_OutEchos, Icmp_OutErrors, Icmp_OutParmProbs, Icmp_OutRedirects,
       Icmp_OutSrcQuenchs, Icmp_OutTimeExcds, Icmp_OutTimestampReps, Icmp_OutTimestamps,
       Ip6_FragCreates, Ip6_FragFails, Ip6_FragOKs, Ip6_InAddrErrors, Ip6_InBcastOctets, Ip6_InCEPkts,
       Ip6_InDelivers, Ip6_InDiscards, Ip6_InECT0Pkts, Ip6_InECT1Pkts, Ip6_InHdrErrors,
       Ip6_InMcastOctets, Ip6_InMcastPkts, Ip6_InNoECTPkts, Ip6_InNoRoutes, Ip6_InReceives,
       Ip6_InTooBigErrors, Ip6_InTruncatedPkts, Ip6_InUnknownProtos, Ip6_OutBcastOctets,
       Ip6_OutDiscards, Ip6_OutForwDatagrams, Ip6_OutMcastOctets, Ip6_OutMcastPkts, Ip6_OutNoRoutes,
       Ip6_OutRequests, Ip6_ReasmFails, Ip6_ReasmOKs, Ip6_ReasmReqds, Ip6_ReasmTimeout,
       IpExt_InBcastOctets, IpExt_InBcastPkts, IpExt_InMcastOctets, IpExt_InMcastPkts, IpExt_InNoRoutes,
       IpExt_InTruncatedPkts, IpExt_OutBcastOctets, IpExt_OutBcastPkts, IpExt_OutMcastOctets,
       IpExt_OutMcastPkts, Ip_DefaultTTL, Ip_ForwDatagrams, Ip_FragCreates, Ip_FragFails, Ip_FragOKs,
       Ip_InAddrErrors, Ip_InDelivers, Ip_InDiscards, Ip_InHdrErrors, Ip_InReceives, Ip_InUnknownProtos,
       Ip_OutDiscards, Ip_OutNoRoutes, Ip_OutRequests, Ip_ReasmFails, Ip_ReasmOKs, Ip_ReasmReqds,
       Ip_ReasmTimeout, TcpExt_ArpFilter, TcpExt_DelayedACKLocked, TcpExt_DelayedACKLost,
       TcpExt_DelayedACKs, TcpExt_EmbryonicRsts, TcpExt_IPReversePathFilter, TcpExt_LockDroppedIcmps,
       TcpExt_OfoPruned, TcpExt_OutOfWindowIcmps, TcpExt_PAWSActive, TcpExt_PAWSEstab,
       TcpExt_PAWSPassive, TcpExt_PruneCalled, TcpExt_RcvPruned, TcpExt_TCPAbortFailed,
       TcpExt_TCPAbortOnClose, TcpExt_TCPAbortOnData, TcpExt_TCPAbortOnLinger, TcpExt_TCPAbortOnMemory,
       TcpExt_TCPAbortOnTimeout, TcpExt_TCPBacklogDrop, TcpExt_TCPChallengeACK,
       TcpExt_TCPDSACKIgnoredNoUndo, TcpExt_TCPDSACKIgnoredOld, TcpExt_TCPDSACKOfoRecv,
       TcpExt_TCPDSACKOfoSent, TcpExt_TCPDSACKOldSent, TcpExt_TCPDSACKRecv, TcpExt_TCPDSACKUndo,
       TcpExt_TCPDeferAcceptDrop, TcpExt_TCPDirectCopyFromBacklog, TcpExt_TCPDirectCopyFromPrequeue,
       TcpExt_TCPFACKReorder, TcpExt_TCPFastRetrans, TcpExt_TCPForwardRetrans, TcpExt_TCPFullUndo,
       TcpExt_TCPHPAcks, TcpExt_TCPHPHits, TcpExt_TCPHPHitsToUser, TcpExt_TCPLoss,
       TcpExt_TCPLossFailures, TcpExt_TCPLossUndo, TcpExt_TCPLostRetransmit, TcpExt_TCPMD5NotFound,
       TcpExt_TCPMD5Unexpected, TcpExt_TCPMemoryPressures, TcpExt_TCPMinTTLDrop, TcpExt_TCPPartialUndo,
       TcpExt_TCPPrequeueDropped, TcpExt_TCPPrequeued, TcpExt_TCPPureAcks, TcpExt_TCPRcvCollapsed,
       TcpExt_TCPRenoFailures, TcpExt_TCPRenoRecovery, TcpExt_TCPRenoRecoveryFail,
       TcpExt_TCPRenoReorder, TcpExt_TCPReqQFullDoCookies, TcpExt_TCPReqQFullDrop,
       TcpExt_TCPSACKDiscard, TcpExt_TCPSACKReneging, TcpExt_TCPSACKReorder, TcpExt_TCPSYNChallenge,
       TcpExt_TCPSackFailures, TcpExt_TCPSackMerged, TcpExt_TCPSackRecovery, TcpExt_TCPSackRecoveryFail,
       TcpExt_TCPSackShiftFallback, TcpExt_TCPSackShifted, TcpExt_TCPSchedulerFailed,
       TcpExt_TCPSlowStartRetrans, TcpExt_TCPSpuriousRTOs, TcpExt_TCPTSReorder,
       TcpExt_TCPTimeWaitOverflow, TcpExt_TW, TcpExt_TWKilled, TcpExt_TWRecycled, Tcp_AttemptFails,
       Tcp_EstabResets, Tcp_InCsumErrors, Tcp_MaxConn, Tcp_RtoAlgorithm, Tcp_RtoMax, Tcp_RtoMin,
       Udp6_IgnoredMulti, Udp6_InCsumErrors, UdpLite6_InCsumErrors, UdpLite6_InDatagrams,
       UdpLite6_NoPorts, UdpLite6_OutDatagrams, UdpLite6_RcvbufErrors, UdpLite6_SndbufErrors,
       UdpLite_InCsumErrors, UdpLite_InDatagrams, UdpLite_NoPorts, UdpLite_OutDatagrams,
       UdpLite_RcvbufErrors, UdpLite_SndbufErrors, Udp_InCsumErrors]
    opt_in: "--collector.netstat.fields"
    gone_in: "0.16.0"
    advice: Set the flag to a regular expression that matches this field.
    source: https://github.com/prometheus/node_exporter/blob/v0.16.0/collector/netstat_linux.go

  - replace:
      node_supervisord_uptime: node_supervisord_start_time_seconds
    since: "0.17.0"
    gone_in: "0.17.0"
    advice: >-
      The successor is the time of the start. The uptime is time() - node_supervisord_start_time_seconds.
    source: https://github.com/prometheus/node_exporter/blob/v0.17.0/collector/supervisord.go

  - rename:
      node_memory_active_bytes_total: node_memory_active_bytes
      node_memory_inactive_bytes_total: node_memory_inactive_bytes
      node_memory_wired_bytes_total: node_memory_wired_bytes
      node_memory_free_bytes_total: node_memory_free_bytes
      node_memory_swapped_in_pages_total: node_memory_swapped_in_bytes_total
      node_memory_swapped_out_pages_total: node_memory_swapped_out_bytes_total
      node_memory_bytes_total: node_memory_total_bytes
    since: "0.17.0"
    gone_in: "0.17.0"
    source: https://github.com/prometheus/node_exporter/blob/v0.17.0/collector/meminfo_darwin.go

  - metrics:
      - node_network_address_assign_type
      - node_network_carrier
      - node_network_carrier_changes_total
      - node_network_carrier_down_changes_total
      - node_network_carrier_up_changes_total
      - node_network_device_id
      - node_network_dormant
      - node_network_flags
      - node_network_iface_id
      - node_network_iface_link
      - node_network_iface_link_mode
      - node_network_mtu_bytes
      - node_network_name_assign_type
      - node_network_net_dev_group
      - node_network_protocol_type
      - node_network_speed_bytes
      - node_network_transmit_queue_length
      - node_network_up
    rename_labels: {interface: device}
    gone_in: "0.18.0"
    source: https://github.com/prometheus/node_exporter/blob/v0.18.0/collector/fixtures/e2e-output.txt

  - metrics: [node_network_up]
    remove_labels: [address, broadcast, duplex, ifalias, operstate]
    gone_in: "0.18.0"
    advice: Join with node_network_info on `device`, which has the label now.
    source: https://github.com/prometheus/node_exporter/blob/v0.18.0/collector/fixtures/e2e-output.txt

  - reuse:
      node_cpu_frequency_hertz: node_cpu_scaling_frequency_hertz
      node_cpu_frequency_min_hertz: node_cpu_scaling_frequency_min_hrts
      node_cpu_frequency_max_hertz: node_cpu_scaling_frequency_max_hrts
    since: "0.18.0"
    gone_in: "0.18.0"
    advice: >-
      The old name now holds only the cpuinfo reading, which not every driver has. For the reading of the
      scaling governor, use the successor.
    source: https://github.com/prometheus/node_exporter/blob/v0.18.0/collector/cpufreq_linux.go

  - metrics: [node_systemd_service_restart_total]
    opt_in: "--collector.systemd.enable-restarts-metrics"
    gone_in: "0.18.0"
    advice: The systemd collector must be on too.
    source: https://github.com/prometheus/node_exporter/blob/v0.18.0/collector/systemd_linux.go

  - metrics: [node_systemd_unit_start_time_seconds]
    opt_in: "--collector.systemd.enable-start-time-metrics"
    gone_in: "0.18.0"
    advice: The systemd collector must be on too.
    source: https://github.com/prometheus/node_exporter/blob/v0.18.0/collector/systemd_linux.go

  - rename:
      node_cpu_scaling_frequency_min_hrts: node_cpu_scaling_frequency_min_hertz
      node_cpu_scaling_frequency_max_hrts: node_cpu_scaling_frequency_max_hertz
    since: "1.0.0"
    gone_in: "1.0.0"
    source: https://github.com/prometheus/node_exporter/blob/v1.0.0/collector/fixtures/e2e-output.txt

  - metrics: [node_systemd_service_restart_total]
    rename_labels: {state: name}
    gone_in: "1.0.0"
    source: https://github.com/prometheus/node_exporter/blob/v1.0.0/collector/systemd_linux.go

  - rename:
      node_md_disks_active: node_md_disks
    matchers: {state: active}
    gone_in: "1.0.0"
    doubt: before 1.0.0, node_md_disks was the size of the array
    source: https://github.com/prometheus/node_exporter/blob/v1.0.0/collector/fixtures/e2e-output.txt

  - replace:
      node_md_is_active: node_md_state
    since: "1.0.0"
    gone_in: "1.0.0"
    advice: >-
      An array that recovers or resyncs used to count as active. For the old test of 0, use
      node_md_state{state="inactive"} == 1.
    source: https://github.com/prometheus/node_exporter/blob/v1.0.0/collector/fixtures/e2e-output.txt

  - reuse:
      node_md_disks: node_md_disks_required
    since: "1.0.0"
    gone_in: "1.0.0"
    advice: >-
      The old name now counts disks by `state`. For the size of the array, use node_md_disks_required.
    source: https://github.com/prometheus/node_exporter/blob/v1.0.0/collector/fixtures/e2e-output.txt

  - metrics: [node_textfile_mtime_seconds]
    label_values:
      file: {pattern: "[^/]+"}
    gone_in: "1.3.0"
    advice: Select the whole path of the file, or use a regular expression that ends in its name.
    source: https://github.com/prometheus/node_exporter/blob/v1.3.0/CHANGELOG.md

  - metrics: [node_hwmon_sensor_label]
    label_values:
      label: {pattern: "[a-z0-9]*_[a-z0-9_]*"}
    gone_in: "1.5.0"
    advice: >-
      Write the label as the sensor gives it: "Core 0" for "core_0".
    source: https://github.com/prometheus/node_exporter/blob/v1.5.0/collector/hwmon_linux.go

  - remove:
      - node_ntp_leap
      - node_ntp_offset_seconds
      - node_ntp_reference_timestamp_seconds
      - node_ntp_root_delay_seconds
      - node_ntp_root_dispersion_seconds
      - node_ntp_rtt_seconds
      - node_ntp_sanity
      - node_ntp_stratum
      - node_supervisord_exit_status
      - node_supervisord_start_time_seconds
      - node_supervisord_state
      - node_supervisord_up
    deprecated_in: "1.6.0"
    advice: The collector is deprecated, but still there. Plan for another source of this data.
    source: https://github.com/prometheus/node_exporter/blob/v1.6.0/CHANGELOG.md
