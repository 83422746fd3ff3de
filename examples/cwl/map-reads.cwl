cwlVersion: v1.2
class: Workflow
label: Trim and map reads
doc: Trims single-end reads, maps them and keeps those that map to one place.
inputs:
  reads: File
  index: Directory
outputs:
  alignments: { type: File, outputSource: filter/filtered }
steps:
  trim:
    label: Trim adapters
    run: tools/fastp.cwl
    in: { reads: reads }
    out: [trimmed]
  map:
    label: Map reads
    run: tools/bowtie2.cwl
    in: { reads: trim/trimmed, index: index }
    out: [alignments]
  filter:
    label: Keep unique reads
    run: tools/samtools_view.cwl
    in:
      alignments: map/alignments
      minimum_quality: { default: 30 }
    out: [filtered]
