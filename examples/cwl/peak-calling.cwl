cwlVersion: v1.2
class: Workflow
label: Peak calling from ChIP-seq reads
doc: Trims and maps single-end reads, then calls peaks.
requirements:
  SubworkflowFeatureRequirement: {}
inputs:
  reads: File
  index: Directory
  genome_size: { type: string, default: hs }
outputs:
  peaks: { type: File, outputSource: call_peaks/peaks }
steps:
  mapping:
    run: map-reads.cwl
    in: { reads: reads, index: index }
    out: [alignments]
  call_peaks:
    label: Call peaks
    run: tools/macs2_callpeak.cwl
    in: { treatment: mapping/alignments, genome_size: genome_size }
    out: [peaks]
