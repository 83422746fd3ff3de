cwlVersion: v1.2
class: CommandLineTool
baseCommand: [fastp, -o, trimmed.fastq.gz]
inputs:
  reads:
    type: File
    inputBinding: { prefix: -i }
outputs:
  trimmed:
    type: File
    outputBinding: { glob: trimmed.fastq.gz }
