/* Lays the code that every tick runs side by side, so that a shard can read it into the cache when it wakes.
   A file that is left out only runs slower. */
SECTIONS {
  .text.tick : {
    ironwake_tick_code_begin = .;
    *libsim.a:*(.text .text._Z*)
    *libai.a:*(.text .text._Z*)
    *libmap.a:map.*(.text .text._Z*)
    *librules.a:motion.*(.text .text._Z*)
    *libview.a:gunnery.*(.text .text._Z*)
    *libnav.a:nav_map.*(.text .text._Z*)
    *libmatch.a:match.*(.text .text._Z*)
    *libmatch.a:match_events.*(.text .text._Z*)
    *librecord.a:recorder.*(.text .text._Z*)
    *libprotocol.a:reliable_channel.*(.text .text._Z*)
    *libtransport.a:dtls.*(.text .text._Z*)
    *libreplay.a:delta_stream.*(.text .text._Z*)
    *libprotocol.a:dead_reckoning.*(.text .text._Z*)
    *libprotocol.a:*table.*(.text .text._Z*)
    *libprotocol.a:snapshot_tables.*(.text .text._Z*)
    *libproto.a:packets.*(.text .text._Z*)
    *librooms.a:snapshot_encoder.*(.text .text._Z*)
    *librooms.a:hosted_match.*(.text)
    *librooms.a:spectator_feed.*(.text)
    *librooms.a:server_session.*(.text .text._Z*)
    *libnet.a:udp_socket.*(.text)
    *librooms.a:room*(.text)
    *libnet.a:shard.*(.text)
    *libnet.a:packet_router.*(.text)
    ironwake_tick_code_end = .;
  }
} INSERT AFTER .text;
