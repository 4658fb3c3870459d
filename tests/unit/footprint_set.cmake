target_link_options(unit_footprint_set PRIVATE LINKER:--wrap=footprint_span)
