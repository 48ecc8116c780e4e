# yaml-language-server: $schema=../schemas/mapping.schema.json
# Before 0.13.0 the program was called wmi_exporter. Only the general host collectors are followed name by
# name.
format: 1
component: windows-exporter
newest: "0.31.8"
version_metric: {metric: windows_exporter_build_info, label: version}

changes:
  - rename: {wmi_*: windows_*}
    each:
      [cpu_clock_interrupts_total, cpu_core_frequency_mhz, cpu_cstate_seconds_total, cpu_dpcs_total,
       cpu_idle_break_events_total, cpu_interrupts_total, cpu_parking_status, cpu_processor_performance,
       cpu_time_total]
    since: "0.13.0"
    gone_in: "0.13.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.13.0/collector/cpu.go

  - rename:
      wmi_cs_hostname: windows_cs_hostname
      wmi_cs_logical_processors: windows_cs_logical_processors
      wmi_cs_physical_memory_bytes: windows_cs_physical_memory_bytes
    since: "0.13.0"
    gone_in: "0.13.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.13.0/collector/cs.go

  - rename: {wmi_*: windows_*}
    each:
      [logical_disk_free_bytes, logical_disk_idle_seconds_total, logical_disk_read_bytes_total,
       logical_disk_read_latency_seconds_total, logical_disk_read_seconds_total,
       logical_disk_read_write_latency_seconds_total, logical_disk_reads_total,
       logical_disk_requests_queued, logical_disk_size_bytes, logical_disk_split_ios_total,
       logical_disk_write_bytes_total, logical_disk_write_latency_seconds_total,
       logical_disk_write_seconds_total, logical_disk_writes_total]
    since: "0.13.0"
    gone_in: "0.13.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.13.0/collector/logical_disk.go

  - rename: {wmi_*: windows_*}
    each:
      [memory_available_bytes, memory_cache_bytes, memory_cache_bytes_peak, memory_cache_faults_total,
       memory_commit_limit, memory_committed_bytes, memory_demand_zero_faults_total,
       memory_free_and_zero_page_list_bytes, memory_free_system_page_table_entries,
       memory_modified_page_list_bytes, memory_page_faults_total, memory_pool_nonpaged_allocs_total,
       memory_pool_nonpaged_bytes_total, memory_pool_paged_allocs_total, memory_pool_paged_bytes,
       memory_pool_paged_resident_bytes, memory_standby_cache_core_bytes,
       memory_standby_cache_normal_priority_bytes, memory_standby_cache_reserve_bytes,
       memory_swap_page_operations_total, memory_swap_page_reads_total, memory_swap_page_writes_total,
       memory_swap_pages_read_total, memory_swap_pages_written_total,
       memory_system_cache_resident_bytes, memory_system_code_resident_bytes,
       memory_system_code_total_bytes, memory_system_driver_resident_bytes,
       memory_system_driver_total_bytes, memory_transition_faults_total,
       memory_transition_pages_repurposed_total, memory_write_copies_total]
    since: "0.13.0"
    gone_in: "0.13.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.13.0/collector/memory.go

  - rename: {wmi_*: windows_*}
    each:
      [net_bytes_received_total, net_bytes_sent_total, net_bytes_total, net_current_bandwidth,
       net_packets_outbound_discarded, net_packets_outbound_errors, net_packets_received_discarded,
       net_packets_received_errors, net_packets_received_total, net_packets_received_unknown,
       net_packets_sent_total, net_packets_total]
    since: "0.13.0"
    gone_in: "0.13.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.13.0/collector/net.go

  - rename: {wmi_*: windows_*}
    each:
      [os_info, os_paging_free_bytes, os_paging_limit_bytes, os_physical_memory_free_bytes,
       os_process_memory_limix_bytes, os_processes, os_processes_limit, os_time, os_timezone, os_users,
       os_virtual_memory_bytes, os_virtual_memory_free_bytes, os_visible_memory_bytes]
    since: "0.13.0"
    gone_in: "0.13.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.13.0/collector/os.go

  - rename: {wmi_*: windows_*}
    each:
      [process_cpu_time_total, process_handle_count, process_io_bytes_total,
       process_io_operations_total, process_page_faults_total, process_page_file_bytes,
       process_pool_bytes, process_priority_base, process_private_bytes, process_start_time,
       process_thread_count, process_virtual_bytes, process_working_set]
    since: "0.13.0"
    gone_in: "0.13.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.13.0/collector/process.go

  - rename:
      wmi_service_info: windows_service_info
      wmi_service_start_mode: windows_service_start_mode
      wmi_service_state: windows_service_state
      wmi_service_status: windows_service_status
    since: "0.13.0"
    gone_in: "0.13.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.13.0/collector/service.go

  - rename: {wmi_*: windows_*}
    each:
      [system_context_switches_total, system_exception_dispatches_total, system_processor_queue_length,
       system_system_calls_total, system_system_up_time, system_threads]
    since: "0.13.0"
    gone_in: "0.13.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.13.0/collector/system.go

  - rename: {wmi_*: windows_*}
    each:
      [tcp_connection_failures, tcp_connections_active, tcp_connections_established,
       tcp_connections_passive, tcp_connections_reset, tcp_segments_received_total,
       tcp_segments_retransmitted_total, tcp_segments_sent_total, tcp_segments_total]
    since: "0.13.0"
    gone_in: "0.13.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.13.0/collector/tcp.go

  - rename:
      wmi_ad_*: windows_ad_*
      wmi_adfs_*: windows_adfs_*
      wmi_container_*: windows_container_*
      wmi_cpu_*: windows_cpu_*
      wmi_cs_*: windows_cs_*
      wmi_dns_*: windows_dns_*
      wmi_exporter_*: windows_exporter_*
      wmi_hyperv_*: windows_hyperv_*
      wmi_iis_*: windows_iis_*
      wmi_logical_disk_*: windows_logical_disk_*
      wmi_logon_*: windows_logon_*
      wmi_memory_*: windows_memory_*
      wmi_msmq_*: windows_msmq_*
      wmi_mssql_*: windows_mssql_*
      wmi_net_*: windows_net_*
      wmi_netframework_*: windows_netframework_*
      wmi_os_*: windows_os_*
      wmi_process_*: windows_process_*
      wmi_remote_fx_*: windows_remote_fx_*
      wmi_service_*: windows_service_*
      wmi_system_*: windows_system_*
      wmi_tcp_*: windows_tcp_*
      wmi_terminal_services_*: windows_terminal_services_*
      wmi_textfile_*: windows_textfile_*
      wmi_thermalzone_*: windows_thermalzone_*
      wmi_vmware_*: windows_vmware_*
    since: "0.13.0"
    gone_in: "0.13.0"
    doubt: >-
      only the prefix is known to have changed, and later releases may have renamed this metric again
    source: https://github.com/prometheus-community/windows_exporter/tree/v0.13.0/collector

  - rename:
      windows_net_packets_outbound_discarded: windows_net_packets_outbound_discarded_total
      windows_net_packets_outbound_errors: windows_net_packets_outbound_errors_total
      windows_net_packets_received_discarded: windows_net_packets_received_discarded_total
      windows_net_packets_received_errors: windows_net_packets_received_errors_total
      windows_net_packets_received_unknown: windows_net_packets_received_unknown_total
    since: "0.16.0"
    gone_in: "0.16.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.16.0/collector/net.go

  - rename:
      windows_os_process_memory_limix_bytes: windows_os_process_memory_limit_bytes
    since: "0.17.0"
    gone_in: "0.17.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.17.0/collector/os.go

  - rename:
      windows_process_working_set: windows_process_working_set_bytes
    since: "0.17.0"
    gone_in: "0.17.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.17.0/collector/process.go

  - rename:
      windows_net_current_bandwidth: windows_net_current_bandwidth_bytes
    scale: 0.125
    since: "0.17.0"
    gone_in: "0.17.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.17.0/collector/net.go

  - rename:
      windows_tcp_connection_failures: windows_tcp_connection_failures_total
      windows_tcp_connections_active: windows_tcp_connections_active_total
      windows_tcp_connections_passive: windows_tcp_connections_passive_total
      windows_tcp_connections_reset: windows_tcp_connections_reset_total
    since: "0.18.0"
    gone_in: "0.18.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.18.0/collector/tcp.go

  - rename:
      windows_process_handle_count: windows_process_handles
      windows_process_thread_count: windows_process_threads
    since: "0.18.0"
    gone_in: "0.18.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.18.0/collector/process.go

  - rename:
      windows_time_ntp_client_time_source_count: windows_time_ntp_client_time_sources
    since: "0.18.0"
    gone_in: "0.18.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.18.0/collector/time.go

  - rename:
      windows_memory_pool_nonpaged_bytes_total: windows_memory_pool_nonpaged_bytes
    since: "0.19.0"
    gone_in: "0.19.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.19.0/collector/memory.go

  - rename:
      windows_cpu_processor_performance: windows_cpu_processor_performance_total
    since: "0.21.0"
    gone_in: "0.21.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.21.0/collector/cpu.go

  - metrics:
      - windows_process_cpu_time_total
      - windows_process_handles
      - windows_process_io_bytes_total
      - windows_process_io_operations_total
      - windows_process_page_faults_total
      - windows_process_page_file_bytes
      - windows_process_pool_bytes
      - windows_process_priority_base
      - windows_process_private_bytes
      - windows_process_start_time
      - windows_process_threads
      - windows_process_virtual_bytes
      - windows_process_working_set_bytes
      - windows_process_working_set_peak_bytes
      - windows_process_working_set_private_bytes
    remove_labels: [creating_process_id]
    gone_in: "0.28.0"
    advice: Join with windows_process_info, which has the label now.
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.28.0/pkg/collector/process/process.go

  - remove: [windows_service_status]
    gone_in: "0.29.0"
    advice: Use windows_service_state, and check which of its `state` values you need.
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.28.2/pkg/collector/service/service.go

  - metrics: [windows_service_info]
    remove_labels: [process_id]
    gone_in: "0.29.0"
    advice: Join with windows_service_process, which has the label now.
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.29.0/pkg/collector/service/service.go

  - replace:
      windows_logon_logon_type: windows_logon_session_logon_timestamp_seconds
    since: "0.30.0"
    gone_in: "0.30.0"
    advice: >-
      The successor has one series for each session, so count its series. It is gone too from 0.31.0.
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.30.0/internal/collector/logon/logon.go

  - rename:
      windows_os_paging_free_bytes: windows_pagefile_free_bytes
      windows_os_paging_limit_bytes: windows_pagefile_limit_bytes
    split_labels: [file]
    since: "0.30.0"
    gone_in: "0.30.0"
    doubt: the successor needs the pagefile collector, which is off by default
    advice: Add `pagefile` to --collectors.enabled.
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.30.0/internal/collector/pagefile/pagefile.go

  - rename:
      windows_os_processes: windows_system_processes
    since: "0.29.0"
    deprecated_in: "0.29.0"
    gone_in: "0.30.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.30.0/internal/collector/system/system.go

  - rename:
      windows_system_system_up_time: windows_system_boot_time_timestamp_seconds
    since: "0.30.0"
    gone_in: "0.30.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.30.0/internal/collector/system/system.go

  - remove: [windows_textfile_scrape_error]
    gone_in: "0.30.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.29.2/pkg/collector/textfile/textfile.go

  - replace:
      windows_time_clock_frequency_adjustment_ppb_total: windows_time_clock_frequency_adjustment_ppb
    since: "0.30.6"
    gone_in: "0.30.6"
    advice: The successor is a gauge. Use its value as it is, without rate().
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.30.6/internal/collector/time/time.go

  - rename:
      windows_cs_hostname: windows_os_hostname
    since: "0.29.0"
    deprecated_in: "0.29.0"
    gone_in: "0.31.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.31.0/internal/collector/os/os.go

  - rename:
      windows_cs_logical_processors: windows_cpu_logical_processor
    since: "0.29.0"
    deprecated_in: "0.29.0"
    gone_in: "0.31.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.31.0/internal/collector/cpu/cpu.go

  - rename:
      windows_cs_physical_memory_bytes: windows_memory_physical_total_bytes
      windows_os_physical_memory_free_bytes: windows_memory_physical_free_bytes
      windows_os_process_memory_limit_bytes: windows_memory_process_memory_limit_bytes
      windows_os_visible_memory_bytes: windows_memory_physical_total_bytes
    since: "0.29.0"
    deprecated_in: "0.29.0"
    gone_in: "0.31.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.31.0/internal/collector/memory/memory.go

  - rename:
      windows_os_processes_limit: windows_system_processes_limit
    since: "0.29.0"
    deprecated_in: "0.29.0"
    gone_in: "0.31.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.31.0/internal/collector/system/system.go

  - rename:
      windows_os_time: windows_time_current_timestamp_seconds
      windows_os_timezone: windows_time_timezone
    since: "0.29.0"
    deprecated_in: "0.29.0"
    gone_in: "0.31.0"
    doubt: the successor needs the time collector, which is off by default
    advice: Add `time` to --collectors.enabled.
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.31.0/internal/collector/time/time.go

  - rename:
      windows_os_virtual_memory_bytes: windows_memory_commit_limit
    since: "0.13.0"
    deprecated_in: "0.29.0"
    gone_in: "0.31.0"
    doubt: the successor comes from another Windows interface, so its value may differ
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.31.0/internal/collector/memory/memory.go

  - remove: [windows_os_virtual_memory_free_bytes]
    deprecated_in: "0.29.0"
    gone_in: "0.31.0"
    advice: Use windows_memory_commit_limit - windows_memory_committed_bytes.
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.30.9/internal/collector/os/os.go

  - remove: [windows_os_users]
    deprecated_in: "0.29.0"
    gone_in: "0.31.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.30.9/internal/collector/os/os.go

  - remove: [windows_logon_session_logon_timestamp_seconds]
    gone_in: "0.31.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.30.9/internal/collector/logon/logon.go

  - rename:
      windows_process_start_time: windows_process_start_time_seconds_timestamp
    since: "0.30.2"
    gone_in: "0.31.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.31.0/internal/collector/process/process.go

  - rename:
      windows_system_boot_time_timestamp_seconds: windows_system_boot_time_timestamp
    since: "0.30.6"
    deprecated_in: "0.30.6"
    gone_in: "0.31.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.31.0/internal/collector/system/system.go

  - metrics: [windows_net_nic_address_info]
    remove_labels: [friendly_name]
    gone_in: "0.31.0"
    source: https://github.com/prometheus-community/windows_exporter/blob/v0.31.0/internal/collector/net/net.go
