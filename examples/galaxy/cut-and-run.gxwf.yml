class: GalaxyWorkflow
label: CUT&RUN peak calling
doc: Maps paired-end CUT&RUN reads, whose short fragments may overlap, and calls peaks without a control.
tags: [cut-and-run, epigenetics]
license: MIT
inputs:
  Reads:
    type: collection
    collection_type: list:paired
    format: fastqsanger.gz
outputs:
  Peaks:
    outputSource: Call peaks/output_narrowpeaks
  Coverage:
    outputSource: Coverage track/outFileName
steps:
  Trim adapters:
    tool_id: toolshed.g2.bx.psu.edu/repos/lparsons/cutadapt/cutadapt/4.9+galaxy1
    in:
      library|input_1: Reads
    state:
      filter_options:
        minimum_length: 15
  Map reads:
    tool_id: toolshed.g2.bx.psu.edu/repos/devteam/bowtie2/bowtie2/2.5.3+galaxy1
    in:
      library|input_1: Trim adapters/out_pairs
    state:
      library:
        paired_options:
          dovetail: true
  Keep unique pairs:
    tool_id: toolshed.g2.bx.psu.edu/repos/devteam/samtool_filter2/samtool_filter2/1.8+galaxy1
    in:
      input1: Map reads/output
    state:
      mapq: 30
  Call peaks:
    tool_id: toolshed.g2.bx.psu.edu/repos/iuc/macs2/macs2_callpeak/2.2.7.1+galaxy0
    in:
      treatment|input_treatment_file: Keep unique pairs/output1
    state:
      format: BAMPE
  Coverage track:
    tool_id: toolshed.g2.bx.psu.edu/repos/bgruening/deeptools_bam_coverage/deeptools_bam_coverage/3.5.4+galaxy0
    in:
      bamInput: Keep unique pairs/output1
    state:
      binSize: 10
