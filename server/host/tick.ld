/* Lays the code that every tick runs side by side, so that a shard can read it into the cache when it wakes.
   A file that is left out only runs slower. */
SECTIONS {
  .text.tick : {
    ironwake_tick_code_begin = .;
    *libsim.a:*(.text .text._Z*)
    *libai.a:*(.text .text._Z*)
    *libsea.a:sea.*(.text .text._Z*)
    *librules.a:motion.*(.text .text._Z*)
    *libview.a:gunnery.*(.text .text._Z*)
    *libnav.a:waters.*(.text .text._Z*)
    *libmatch.a:match.*(.text .text._Z*)
    *libmatch.a:herald.*(.text .text._Z*)
    *librecord.a:recorder.*(.text .text._Z*)
    *libnet.a:channel.*(.text .text._Z*)
    *libnet.a:dtls.*(.text .text._Z*)
    *libnet.a:footage.*(.text .text._Z*)
    *libnet.a:reckoning.*(.text .text._Z*)
    *libnet.a:*table.*(.text .text._Z*)
    *libnet.a:tracks.*(.text .text._Z*)
    *libproto.a:packets.*(.text .text._Z*)
    *libhost.a:broadcast.*(.text .text._Z*)
    *libhost.a:fixture.*(.text)
    *libhost.a:gallery.*(.text)
    *libhost.a:line.*(.text .text._Z*)
    *libhost.a:port.*(.text)
    *libhost.a:room*(.text)
    *libhost.a:shard.*(.text)
    *libhost.a:switchboard.*(.text)
    ironwake_tick_code_end = .;
  }
} INSERT AFTER .text;
